//! Regions as frames.

use super::{Classified, Layer, Limits, Region, Regions};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::frame::{Frame, NO_INTEGER, NO_LABEL, Series};
use crate::table::{Attribute, Domain, Row, Value};

fn reals(cells: impl Iterator<Item = impl Into<Option<f64>>>) -> Series {
    Series::Reals(cells.map(|cell| cell.into().unwrap_or(f64::NAN)).collect())
}

/// A column of values, with the known values of their domain as its labels.
fn labelled(domain: &Domain, values: impl Iterator<Item = Value>) -> Series {
    let codes = values.map(|value| if value.index() < domain.known() { value.0 } else { NO_LABEL }).collect();
    let labels = Value::all(domain.known()).filter_map(|value| domain.label(value)).map(Into::into).collect();
    Series::Labels { codes, labels }
}

/// A column of regions, under the given name for each.
fn named(names: &[&str], regions: impl Iterator<Item = Option<Region>>) -> Series {
    let codes = regions.map(|region| region.map_or(NO_LABEL, |region| region as u32)).collect();
    Series::Labels { codes, labels: names.iter().map(|&name| name.to_owned()).collect() }
}

impl Regions {
    fn names<'a>(&'a self, attributes: &'a [Attribute]) -> impl Iterator<Item = &'a str> {
        attributes.iter().map(|&attribute| self.schema()[attribute].name.as_str())
    }

    /// A record of the figures, and of how they were made.
    ///
    /// | Field | Meaning |
    /// |---|---|
    /// | `target`, `prior` | the target and its probability |
    /// | `model`, `lower`, `upper` | `variable-precision` and its limits, or `bayesian` |
    /// | `attributes`, `weights`, `rows`, `elementary_sets` | what it was built from, and the size of the partition |
    /// | `gamma`, `accuracy`, `definable`, `gamma_lu`, `expected_gain`, `lambda` | as the methods of these names |
    /// | `positive`, `negative`, `boundary` | the probability of each region |
    /// | `classes` | for each `decision`: its `probability`, that of its `lower` and `upper` approximation, `accuracy`, `expected_gain` and `lambda` |
    /// | `significance` | if asked for, the `gamma` and `lambda` that each `attribute` adds to the others |
    /// | `bottom`, `layers` | of a hierarchy: why it ends, and each `layer`'s `attributes`, `rows`, `sets`, `probability`, `prior`, `gamma_lu` and `lambda` |
    pub fn info(&self) -> Frame {
        let (model, lower, upper) = match self.limits {
            Limits::Precision { lower, upper } => ("variable-precision", Some(lower.to_f64()), Some(upper.to_f64())),
            Limits::Bayesian => ("bayesian", None, None),
        };
        let mut attributes: Vec<_> = self.layers.iter().flat_map(Layer::attributes).copied().collect();
        attributes.sort_unstable();
        attributes.dedup();
        let mut record = Frame::record()
            .with("target", Series::texts([self.target().and_then(|target| self.schema().decisions.label(target))]))
            .with("prior", self.layers[0].prior())
            .with("model", model)
            .with("lower", lower)
            .with("upper", upper)
            .with("attributes", Series::lists([self.names(&attributes)]))
            .with("weights", self.weights.as_deref())
            .with("rows", self.layers[0].rows())
            .with("elementary_sets", self.dependency.sets)
            .with("gamma", self.gamma())
            .with("accuracy", self.accuracy())
            .with("definable", self.is_definable())
            .with("gamma_lu", self.gamma_lu())
            .with("expected_gain", self.expected_gain())
            .with("lambda", self.lambda());
        for &region in Region::ALL {
            record = record.with(region.name(), self.probability(region));
        }
        if let Some(bottom) = self.bottom {
            record = record.with("bottom", bottom.map(|bottom| bottom.name())).with("layers", self.layer_figures());
        }
        record = record.with("classes", self.classes());
        if let Some(losses) = self.significance() {
            let significance = Frame::table()
                .with("attribute", Series::texts(self.names(&attributes).map(Some)))
                .with("gamma", reals(losses.iter().map(|loss| loss.gamma)))
                .with("lambda", reals(losses.iter().map(|loss| loss.lambda)));
            record = record.with("significance", significance);
        }
        record.and(self.ending.record()).and(self.schema().record())
    }

    fn classes(&self) -> Frame {
        let (dependency, categories) = (&self.dependency, self.dependency.categories.iter());
        let decisions = Value::all(categories.len());
        Frame::table()
            .with("decision", labelled(&self.schema().decisions, decisions.clone()))
            .with("probability", reals(categories.clone().map(|category| dependency.share(category.weight))))
            .with("lower", reals(categories.clone().map(|category| dependency.share(category.lower))))
            .with("upper", reals(categories.map(|category| dependency.share(category.upper))))
            .with("accuracy", reals(decisions.clone().map(|each| dependency.accuracy(Some(each)))))
            .with("expected_gain", reals(decisions.clone().map(|each| dependency.expected_gain(Some(each)))))
            .with("lambda", reals(decisions.map(|each| dependency.lambda(Some(each)))))
    }

    fn layer_figures(&self) -> Frame {
        let layers = || self.layers.iter();
        Frame::table()
            .with("layer", Series::sizes(0..self.layers.len()))
            .with("attributes", Series::lists(layers().map(|layer| self.names(layer.attributes()))))
            .with("rows", Series::sizes(layers().map(Layer::rows)))
            .with("sets", Series::sizes(layers().map(|layer| layer.regions.len())))
            .with("probability", reals(layers().map(|layer| self.dependency.share(layer.atoms.total))))
            .with("prior", reals(layers().map(Layer::prior)))
            .with("gamma_lu", reals(layers().map(Layer::gamma_lu)))
            .with("lambda", reals(layers().map(Layer::lambda)))
    }

    fn layer(&self, layer: usize) -> Result<&Layer> {
        let count = self.layers.len();
        let absent = || Error::Argument(format!("there is no layer {layer}: there are {count}, counted from 0"));
        self.layers.get(layer).ok_or_else(absent)
    }

    /// The values that some rows of the table have in a layer's attributes, and then `figures`.
    fn beside_values(&self, layer: &Layer, rows: &[Row], figures: Frame) -> Frame {
        let add = |frame: Frame, &attribute: &Attribute| {
            let (field, codes) = (&self.schema()[attribute], &self.coded[attribute]);
            let mut name = field.name.clone();
            while figures.column(&name).is_some() || (name != field.name && self.schema().names().any(|n| n == name)) {
                name.push('_');
            }
            frame.with(&name, labelled(&field.domain, rows.iter().map(|&row| codes.get(row))))
        };
        layer.attributes.iter().fold(Frame::table(), add).and(figures)
    }

    /// The probabilistic decision table of a layer, with a row for each elementary set: its value in each attribute,
    /// and its `rows`, `probability`, `target_probability`, `gain` and `region`. An attribute that has one of these
    /// names gets a `_` after it.
    pub fn sets(&self, layer: usize) -> Result<Frame> {
        let layer = self.layer(layer)?;
        let mut figures = Frame::table()
            .with("rows", Series::sizes(layer.groups.iter().map(<[Row]>::len)))
            .with("probability", reals(layer.sets().map(|set| set.probability)));
        if layer.target.is_some() {
            figures = figures
                .with("target_probability", reals(layer.sets().map(|set| set.target_probability)))
                .with("gain", reals(layer.sets().map(|set| set.gain)));
        }
        figures = figures.with("region", named(Region::NAMES, layer.regions.iter().copied().map(Some)));
        Ok(self.beside_values(layer, &layer.groups.iter().map(|rows| rows[0]).collect::<Vec<_>>(), figures))
    }

    /// The classification table of a layer, with a row for each atom: its value in each attribute, its `decision`, its
    /// elementary `set` and its `probability`. Attributes are named as in [`sets`](Self::sets).
    pub fn atoms(&self, layer: usize) -> Result<Frame> {
        let layer = self.layer(layer)?;
        let atoms =
            || layer.atoms.sets().enumerate().flat_map(|(set, atoms)| atoms.iter().map(move |atom| (set, atom)));
        let figures = Frame::table()
            .with("decision", labelled(&self.schema().decisions, atoms().map(|(_, atom)| atom.decision)))
            .with("set", Series::sizes(atoms().map(|(set, _)| set)))
            .with("probability", reals(atoms().map(|(_, atom)| layer.dependency.share(atom.weight))));
        Ok(self.beside_values(layer, &atoms().map(|(set, _)| layer.groups.get(set)[0]).collect::<Vec<_>>(), figures))
    }

    /// For each row of the table: its `region`, and the `layer`, `set` and `target_probability` that it ends with. All
    /// are missing for a row of weight 0.
    pub fn members(&self) -> Frame {
        let own = Classified { regions: self, places: self.places() };
        let regions = Row::all(own.rows()).map(|row| own.known_region(row));
        Frame::table().with("region", named(Region::NAMES, regions)).and(own.grounds())
    }
}

impl Classified<'_> {
    fn grounds(&self) -> Frame {
        let numbers = |part: fn((u32, u32)) -> u32| {
            Series::Integers(self.places.iter().map(|place| place.map_or(NO_INTEGER, |at| part(at).into())).collect())
        };
        // A set may have as many atoms to add up as it has rows, so each is asked once.
        let mut known = foldhash::HashMap::default();
        let probability =
            |row: Row| *known.entry(self.places[row.index()]).or_insert_with(|| self.set(row)?.1.target_probability);
        Frame::table()
            .with("layer", numbers(|(layer, _)| layer))
            .with("set", numbers(|(_, set)| set))
            .with("target_probability", reals(Row::all(self.rows()).map(probability)))
    }

    /// For each row: the `prediction`, which is `positive`, `negative` or `undecided`, and the `layer`, `set` and
    /// `target_probability` of its [set](Self::set).
    pub fn frame(&self) -> Frame {
        let regions = Row::all(self.rows()).map(|row| Some(self.region(row)));
        Frame::table().with("prediction", named(&["positive", "negative", "undecided"], regions)).and(self.grounds())
    }
}
