//! Models as bytes, under a checksum. Whatever loads is safe to predict with, whether or not the checksum was forged.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lazy::SavedMemory;
use super::model::Body;
use super::voting::{Count, Voters};
use super::{Model, ModelConfig};
use crate::control::Ending;
use crate::error::{Error, Result};
use crate::rules::{Draft, SavedRules};
use crate::table::saved::{self, damaged};
use crate::table::{Condition, Test, Value};
use crate::trees::SavedTree;

const KIND: &str = "model";
/// No weight is near this, and no sum of such weights overflows.
const HEAVIEST: f64 = 1e12;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedModel<'a> {
    config: Cow<'a, ModelConfig>,
    ending: Ending,
    classes: Cow<'a, [u32]>,
    #[serde(default)]
    identifiers: Vec<String>,
    learned: Learned<'a>,
    /// The last thing in the file.
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Learned<'a> {
    Voters { rules: SavedRules<'a>, weights: Cow<'a, [f64]>, count: Count },
    Tree(SavedTree<'a>),
    Memory(SavedMemory),
}

/// What the checksum is of: all before the last comma.
fn sealed(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b',').unwrap_or(0)]
}

/// The CRC-32 of JSON without the space between its tokens, so that indenting it or changing its line ends is no edit.
fn checksum(json: &[u8]) -> u32 {
    let (mut hasher, mut quoted, mut escaped) = (crc32fast::Hasher::new(), false, false);
    let is_space = |&byte: &u8| {
        quoted ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        !quoted && byte.is_ascii_whitespace()
    };
    json.split(is_space).for_each(|run| hasher.update(run));
    hasher.finalize()
}

impl Model {
    /// The model as versioned JSON. A model that is loaded from it predicts exactly as this one does.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (learned, conditions): (_, Box<dyn Iterator<Item = Condition>>) = match &self.body {
            Body::Voters(voters) => {
                let ((rules, conditions), count) = (voters.rules.saved(), voters.count.clone());
                (Learned::Voters { rules, weights: Cow::from(&voters.weights), count }, Box::new(conditions))
            }
            Body::Tree(tree) => {
                let (tree, conditions) = tree.saved();
                (Learned::Tree(tree), Box::new(conditions))
            }
            Body::Memory(memory) => {
                let any = |attribute| Condition { attribute, test: Test::Is(Value(0)) };
                (Learned::Memory(memory.saved()), Box::new(self.schema().attributes().map(any)))
            }
        };
        let (config, classes) = (Cow::Borrowed(&self.config), Cow::from(&self.classes));
        let body = SavedModel {
            config,
            ending: self.ending.clone(),
            classes,
            identifiers: self.identifiers.clone(),
            learned,
            checksum: 0,
        };
        let mut bytes = saved::to_bytes(KIND, self.schema(), conditions, &body);
        bytes.truncate(sealed(&bytes).len());
        bytes.extend(format!(",\"checksum\":{}}}}}\n", checksum(&bytes)).bytes());
        bytes
    }

    /// What [`to_bytes`](Self::to_bytes) saved. Bytes that were cut short or edited, or are from a newer version, are an
    /// error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (schema, saved) = saved::from_bytes::<SavedModel>(KIND, bytes)?;
        let SavedModel { config, ending, classes, identifiers, learned, checksum: stated } = saved;
        // A fuzzer would never get past the checksum.
        if stated != checksum(sealed(bytes)) && !cfg!(fuzzing) {
            return Err(damaged("it was edited after it was saved, since its checksum does not match"));
        }
        config.check().map_err(damaged)?;
        if classes.len() != schema.decisions.size() || classes.iter().all(|&rows| rows == 0) {
            return Err(damaged("its classes are not those of its decision"));
        }
        if identifiers.iter().any(|name| name.contains('\0')) {
            return Err(damaged("an identifier has a NUL character"));
        }
        let body = match learned {
            Learned::Voters { rules, weights, count } => {
                let (rules, weighs) = (rules.load(schema)?, |weight: &f64| (0.0..=HEAVIEST).contains(weight));
                let sound = weights.len() == rules.len()
                    && weights.iter().all(weighs)
                    && rules.iter().all(|rule| Draft::of(rule).is_some())
                    && !matches!(&count, Count::First(rest) if rest.len() != classes.len() || !rest.iter().all(weighs));
                let voters = Voters::new((rules, weights.into_owned()), count);
                sound.then_some(Body::Voters(voters)).ok_or_else(|| damaged("its weights do not fit its rules"))?
            }
            Learned::Tree(tree) => {
                let tree = Some(tree.load(schema)?).filter(|tree| !tree.nodes().is_empty());
                Body::Tree(tree.ok_or_else(|| damaged("its tree has no nodes"))?)
            }
            Learned::Memory(memory) => Body::Memory(memory.load(schema)?),
        };
        Ok(Self { config: config.into_owned(), ending, classes: classes.into_owned(), identifiers, body })
    }

    /// Reads the file that [`save`](Self::save) wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let name = || path.as_ref().display().to_string();
        let bytes = std::fs::read(&path).map_err(|source| Error::Io { path: name(), source })?;
        Self::from_bytes(&bytes).map_err(|error| error.within(&name()))
    }
}
