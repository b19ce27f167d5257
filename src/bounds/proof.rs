//! Proof-trees: an adversary's answers to every run of m - 1 questions, after which the table is still not settled.
//! One exists just when every decision tree has depth m or more.
//!
//! Equal subtrees are one node, so a proof is far smaller than its n^(m-1) paths.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::BoundsConfig;
use super::ground::{Equation, Ground};
use crate::control::{Control, Halt, Lease, Meter, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::table::{Attribute, Conflicts, Row, Schema, Table, Value};
use crate::trees::{Method, TreeConfig};

/// For each attribute in order, the answer and the node that follows it. A leaf has none.
type Edges = Box<[(Value, u32)]>;

/// The claim that every decision tree has at least some depth, with the answers that show it.
#[derive(Clone, Debug, PartialEq)]
pub struct ProofTree {
    depth: usize,
    nodes: Vec<Edges>,
    schema: Arc<Schema>,
}

/// The outcome of a search for a [`ProofTree`].
#[derive(Clone, Debug)]
pub struct Proof {
    /// The depth that was to be proved.
    pub depth: usize,
    /// `None` if some tree is shallower than that, or if the table needs no question.
    pub tree: Option<ProofTree>,
    config: BoundsConfig,
    schema: Arc<Schema>,
}

/// Whether a [`ProofTree`] holds for a table.
#[derive(Clone, Debug)]
pub struct Verification {
    /// The depth that it claims.
    pub depth: usize,
    /// Why it proves nothing; `None` if it holds.
    pub fault: Option<String>,
    config: BoundsConfig,
}

impl Proof {
    /// A record of the `depth`, whether a proof `exists`, its number of `nodes`, and a table of its `edges`: at a
    /// `node`, the question for an `attribute` gets a `value`, and leads to the `next`. The root is node 0, and a node
    /// without edges is a leaf. As JSON it is what [`ProofTree::from_json`] reads.
    pub fn frame(&self) -> Frame {
        let (schema, nodes) = (&self.schema, self.tree.as_ref().map_or(&[][..], |tree| &tree.nodes));
        let edges = || {
            nodes
                .iter()
                .enumerate()
                .flat_map(|(node, edges)| edges.iter().zip(&schema.fields).map(move |edge| (node, edge)))
        };
        let table = Frame::table()
            .with("node", Series::sizes(edges().map(|(node, _)| node)))
            .with("attribute", Series::texts(edges().map(|(_, (_, field))| Some(&field.name))))
            .with("value", Series::texts(edges().map(|(_, (&(value, _), field))| field.domain.label(value))))
            .with("next", Series::sizes(edges().map(|(_, (&(_, next), _))| next as usize)));
        Frame::record()
            .with("depth", self.depth)
            .with("exists", self.tree.is_some())
            .with("nodes", nodes.len())
            .with("edges", table)
            .and(self.config.record())
            .and(schema.record())
    }
}

impl Verification {
    /// A record of whether the proof is `valid`, the `depth` that it claims, and its `fault`.
    pub fn frame(&self) -> Frame {
        Frame::record()
            .with("valid", self.fault.is_none())
            .with("depth", self.depth)
            .with("fault", self.fault.as_deref())
            .and(self.config.record())
    }
}

impl ProofTree {
    /// The depth that it claims. Its paths have one edge fewer.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// For each node, root first, the answer to each attribute and the node that follows it. A leaf has none.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &[(Value, u32)]> {
        self.nodes.iter().map(|edges| &edges[..])
    }

    /// Reads the JSON of [`Proof::frame`], in the names and values of a table. Only `depth` and `edges` count.
    pub fn from_json(json: &[u8], table: &Table) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Saved {
            depth: usize,
            edges: Vec<Edge>,
        }
        #[derive(serde::Deserialize)]
        struct Edge {
            node: usize,
            attribute: String,
            value: Option<String>,
            next: usize,
        }
        let damaged = |why: String| Error::Data(format!("this is no proof-tree for the table: {why}"));
        let Saved { depth, edges } = serde_json::from_slice(json).map_err(|error| damaged(error.to_string()))?;
        let schema = table.schema();
        let attributes: HashMap<&str, Attribute> = schema.names().zip(schema.attributes()).collect();
        let mut values = HashMap::<Attribute, HashMap<Option<Cow<str>>, Value>>::default();
        let mut listed = Vec::new();
        for Edge { node, attribute: name, value, next } in &edges {
            let &attribute =
                attributes.get(name.as_str()).ok_or_else(|| damaged(format!("it has no attribute `{name}`")))?;
            let domain = &schema[attribute].domain;
            let known = values
                .entry(attribute)
                .or_insert_with(|| Value::all(domain.size()).map(|v| (domain.label(v), v)).collect());
            let Some(&value) = known.get(&value.as_deref().map(Cow::Borrowed)) else {
                return Err(damaged(format!("`{name}` has no value `{}`", value.as_deref().unwrap_or("?"))));
            };
            if *node.max(next) > edges.len() {
                return Err(damaged(format!("{} edges cannot reach node {}", edges.len(), node.max(next))));
            }
            listed.push((*node, attribute, value, *next as u32));
        }
        listed.sort_unstable();
        let mut nodes =
            vec![Edges::default(); edges.iter().map(|edge| edge.node.max(edge.next)).max().unwrap_or(0) + 1];
        for own in listed.chunk_by(|a, b| a.0 == b.0) {
            if !own.iter().map(|edge| edge.1).eq(schema.attributes()) {
                return Err(damaged(format!("node {} does not have one edge for each attribute", own[0].0)));
            }
            nodes[own[0].0] = own.iter().map(|&(_, _, value, next)| (value, next)).collect();
        }
        Ok(Self { depth, nodes, schema: schema.clone() })
    }

    /// Follows every path, each pair of a node and a subtable once. It trusts nothing of the search.
    fn fault(&self, ground: Ground, watch: &Watch) -> Halt<Option<String>> {
        if !(1..=ground.coded.width()).contains(&self.depth) {
            return Ok(Some(format!("the depth must be from 1 to the number of attributes, {}", ground.coded.width())));
        }
        let (mut seen, mut lease, mut meter) = (HashSet::default(), watch.lease(), watch.meter());
        let (mut path, mut asked) = (Vec::<(&Edges, Vec<Row>, usize)>::new(), Vec::<Equation>::new());
        let mut next = Some((0, ground.all()?));
        loop {
            if let Some((node, rows)) = next.take() {
                let edges: &Edges = &self.nodes[node as usize];
                if ground.is_settled(&rows) {
                    return Ok(Some(format!("{} is settled", self.spell(&asked))));
                }
                if edges.is_empty() != (path.len() + 1 == self.depth) {
                    return Ok(Some(format!("a path through node {node} does not have {} edges", self.depth - 1)));
                }
                if !edges.is_empty() {
                    let constants = ground.constants(&rows);
                    let bytes = size_of_val(&constants[..]) + 96;
                    seen.try_reserve(1)?;
                    if seen.insert((node, path.len(), constants)) {
                        lease.charge(bytes)?;
                        path.push((edges, rows, 0));
                    }
                }
            }
            let depth = path.len();
            let Some((edges, rows, attribute)) = path.last_mut() else { return Ok(None) };
            let Some(&(value, child)) = edges.get(*attribute) else {
                path.pop();
                continue;
            };
            meter.spend(20 * rows.len() + 10 * edges.len())?;
            asked.truncate(depth - 1);
            asked.push((Attribute::new(*attribute), value));
            next = Some((child, ground.select(rows, asked[depth - 1])?));
            *attribute += 1;
        }
    }

    /// The subtable that some answers select, in words.
    fn spell(&self, answers: &[Equation]) -> String {
        let spell = |&(attribute, value): &Equation| {
            let field = &self.schema[attribute];
            format!("{} = {}", field.name, field.domain.label(value).unwrap_or(Cow::Borrowed("?")))
        };
        let conditions: Vec<_> = answers.iter().map(spell).collect();
        if answers.is_empty() {
            "the table".to_owned()
        } else {
            format!("the subtable with {}", conditions.join(" and "))
        }
    }
}

impl Table {
    /// Looks for a proof that every decision tree has at least this depth; by default, the least depth that there is.
    /// A limit gives an error, since part of a proof shows nothing.
    pub fn proof(&self, depth: Option<usize>, config: &BoundsConfig, control: &Control) -> Result<Proof> {
        if depth == Some(0) {
            return Err(Error::Option("`depth` must be at least 1".to_owned()));
        }
        let watch = Watch::new(control);
        let subject = config.subject(self, &watch)?;
        let config = BoundsConfig { conflicts: Some(Conflicts::or_default(config.conflicts, self)), ..*config };
        let depth = depth.map_or_else(|| self.least_depth(&config, &watch.rest()), Ok)?;
        watch.phase("finding a proof");
        let mut adversary = Adversary {
            ground: Ground::new(&subject, config.alpha),
            nodes: vec![Edges::default()],
            numbers: HashMap::default(),
            verdicts: HashMap::default(),
            path: Vec::new(),
            lease: watch.lease(),
            meter: watch.meter(),
        };
        let schema = self.schema().clone();
        let tree = adversary.prove(depth)?.map(|root| ProofTree {
            depth,
            nodes: adversary.below(root),
            schema: schema.clone(),
        });
        Ok(Proof { depth, tree, config, schema })
    }

    /// h: the least depth of a tree. A limit is an error.
    pub(crate) fn least_depth(
        &self,
        &BoundsConfig { conflicts, alpha }: &BoundsConfig,
        control: &Control,
    ) -> Result<usize> {
        let config =
            TreeConfig { method: Method::Optimal, conflicts, alpha, value_only: true, ..TreeConfig::default() };
        let tree = self.tree(&config, control)?;
        tree.ending().whole()?;
        Ok(usize::try_from(tree.cost()).unwrap_or(usize::MAX))
    }

    /// Checks a proof against the rows of this table.
    pub fn verify(&self, proof: &ProofTree, config: &BoundsConfig, control: &Control) -> Result<Verification> {
        if proof.schema.fields != self.schema().fields {
            let message =
                "the proof-tree speaks of other attributes or values; write it as JSON, and read that for this table";
            return Err(Error::Argument(message.to_owned()));
        }
        let watch = Watch::new(control);
        let subject = config.subject(self, &watch)?;
        watch.phase("verifying a proof");
        let fault = proof.fault(Ground::new(&subject, config.alpha), &watch)?;
        let config = BoundsConfig { conflicts: Some(Conflicts::or_default(config.conflicts, self)), ..*config };
        Ok(Verification { depth: proof.depth, fault, config })
    }
}

/// A subtable, known by its constants, and the depth that it must need.
type Claim = (Box<[Equation]>, usize);

/// A claim for which answers are being found, one attribute after another.
struct Attempt {
    claim: Claim,
    rows: Vec<Row>,
    edges: Vec<(Value, u32)>,
    /// The answers to the next attribute, and how many of them have been tried.
    values: Vec<(Value, usize)>,
    tried: usize,
}

struct Adversary<'a> {
    ground: Ground<'a>,
    /// The first is the leaf, and each comes after its children.
    nodes: Vec<Edges>,
    numbers: HashMap<Edges, u32>,
    /// The node that proves each claim, or `None` if it is false.
    verdicts: HashMap<Claim, Option<u32>>,
    path: Vec<Attempt>,
    lease: Lease<'a>,
    meter: Meter<'a>,
}

impl Adversary<'_> {
    /// The node that proves a claim, if that is known at once. If it takes a search, that is put on the path.
    fn open(&mut self, rows: Vec<Row>, depth: usize) -> Halt<Option<u32>> {
        if depth == 0 || rows.len() <= depth || self.ground.is_settled(&rows) {
            return Ok(None);
        }
        if depth == 1 {
            return Ok(Some(0));
        }
        let claim = (self.ground.constants(&rows), depth);
        let known = self.verdicts.get(&claim).copied();
        if known.is_none() && claim.0.len() + depth <= self.ground.coded.width() {
            self.lease.charge(size_of::<Row>() * rows.capacity())?;
            self.path.push(Attempt { claim, rows, edges: Vec::new(), values: Vec::new(), tried: 0 });
        }
        Ok(known.flatten())
    }

    /// Ends the last attempt, which has an answer to every attribute or has failed.
    fn close(&mut self) -> Halt<Option<u32>> {
        let Attempt { claim, rows, edges, .. } = self.path.pop().expect("an attempt is open");
        self.lease.release(size_of::<Row>() * rows.capacity());
        let mut node = None;
        if edges.len() == self.ground.coded.width() {
            node = self.numbers.get(&edges[..]).copied();
            if node.is_none() {
                self.lease.charge(3 * size_of_val(&edges[..]) + 96)?;
                self.lease.reserve(&mut self.nodes, 1)?;
                self.numbers.try_reserve(1)?;
                node = Some(*self.numbers.entry(edges[..].into()).or_insert(self.nodes.len() as u32));
                self.nodes.push(edges.into());
            }
        }
        self.lease.charge(size_of_val(&claim.0[..]) + 96)?;
        self.verdicts.try_reserve(1)?;
        self.verdicts.insert(claim, node);
        Ok(node)
    }

    /// The root of a proof for the whole table, if there is one.
    fn prove(&mut self, depth: usize) -> Halt<Option<u32>> {
        let mut proved = self.open(self.ground.all()?, depth)?;
        while let Some(attempt) = self.path.last_mut() {
            self.meter.spend(30 * attempt.rows.len() + 10 * self.ground.coded.width())?;
            if let Some(node) = proved {
                attempt.edges.push((attempt.values[attempt.tried - 1].0, node));
                (attempt.values, attempt.tried) = (Vec::new(), 0);
            }
            let attribute = Attribute::new(attempt.edges.len());
            if attempt.tried == 0 && attribute.index() < self.ground.coded.width() {
                attempt.values = self.ground.values(&attempt.rows, attribute)?;
            }
            let depth = attempt.claim.1 - 1;
            proved = match attempt.values.get(attempt.tried).filter(|&&(_, rows)| rows > depth) {
                Some(&(value, _)) => {
                    attempt.tried += 1;
                    let rows = self.ground.select(&attempt.rows, (attribute, value))?;
                    self.open(rows, depth)?
                }
                None => self.close()?,
            };
        }
        Ok(proved)
    }

    /// The nodes that a root reaches, numbered level by level.
    fn below(&self, root: u32) -> Vec<Edges> {
        let (mut order, mut numbers, mut nodes) = (vec![root], vec![None; self.nodes.len()], Vec::new());
        while let Some(&node) = order.get(nodes.len()) {
            let renumber = |&(value, child): &(Value, u32)| {
                let number = *numbers[child as usize].get_or_insert_with(|| {
                    order.push(child);
                    order.len() as u32 - 1
                });
                (value, number)
            };
            nodes.push(self.nodes[node as usize].iter().map(renumber).collect());
        }
        nodes
    }
}
