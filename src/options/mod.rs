//! The one table of named options. It drives validation, the command line's flags, the bindings' keyword arguments
//! and the reference page. Each file here holds the rows of one topic, and turns them into its typed configuration.

mod bounds;
mod control;
mod cuts;
mod dynamic;
#[cfg(feature = "files")]
mod files;
mod models;
mod optimal;
mod problems;
mod reducts;
mod reference;
mod regions;
mod rules;
mod shards;
mod spec;
mod table;
mod trees;

use std::collections::BTreeMap;

pub use reference::{frame, reference};
use spec::{Parse, options};
pub use spec::{Spec, Type};

use crate::choice::Choice;
use crate::control::{CancelToken, ProgressCallback};
use crate::error::{Error, Result, suggestion};
use crate::table::{Attribute, Schema};

/// The rows of the table, topic by topic.
const TOPICS: &[(&str, &[Spec])] = &[
    ("Every call", control::OPTIONS),
    #[cfg(feature = "files")]
    ("Files", files::OPTIONS),
    ("Problems", problems::OPTIONS),
    ("Tables", table::OPTIONS),
    ("Cuts", cuts::OPTIONS),
    ("Reducts", reducts::OPTIONS),
    ("Dynamic reducts", dynamic::OPTIONS),
    ("Shards", shards::OPTIONS),
    ("Regions and hierarchies", regions::OPTIONS),
    ("Rules", rules::OPTIONS),
    ("Trees", trees::OPTIONS),
    ("Counting trees, and fronts", optimal::OPTIONS),
    ("Models", models::OPTIONS),
    ("Bounds, proofs and covers", bounds::OPTIONS),
];

/// Every option.
pub fn specs() -> impl Iterator<Item = &'static Spec> + Clone {
    TOPICS.iter().flat_map(|(_, specs)| *specs)
}

/// Options by name, for callers that cannot use the typed configurations.
#[derive(Clone, Default)]
pub struct Options {
    /// Each value is kept as text, which every language can give and which loses nothing.
    values: BTreeMap<&'static str, Vec<String>>,
    /// Lets another thread stop the call.
    pub cancel: Option<CancelToken>,
    /// Sees the call's progress.
    pub progress: Option<ProgressCallback>,
}

impl Options {
    /// Sets an option from text. A list is written like a line of CSV: `a,b,"c, d"`. Underscores in the name stand for
    /// hyphens.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        if !matches!(named(name)?[0].kind, Type::List(_)) {
            return self.set_list(name, [text]);
        }
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
        let lines: Vec<_> = reader.records().flatten().collect();
        self.set_list(name, lines.iter().flatten())
    }

    /// Sets an option from its items, each taken as it is. An option that is no list takes exactly one.
    pub fn set_list<S: Into<String>>(&mut self, name: &str, items: impl IntoIterator<Item = S>) -> Result<()> {
        let items: Vec<String> = items.into_iter().map(Into::into).collect();
        match named(name)?[..] {
            [only] => only.check(&items)?,
            // What is valid depends on the call, which checks again.
            ref several if several.iter().all(|spec| spec.kind == several[0].kind) => several[0].check(&items)?,
            _ => {}
        }
        self.values.insert(named(name)?[0].name, items);
        Ok(())
    }

    /// Moves out the options that belong to these calls, for a caller that takes one list of options and makes
    /// several calls with it. Threads, cancellation and progress go to both; the limits stay.
    #[must_use]
    pub fn extract(&mut self, calls: &[&str]) -> Self {
        let mut extracted = Self { values: BTreeMap::new(), ..self.clone() };
        for spec in specs().filter(|spec| !spec.calls.is_empty() && spec.applies_to(calls)) {
            extracted.values.extend(self.values.remove_entry(spec.name));
        }
        for name in control::SHARED {
            extracted.values.extend(self.values.get(name).map(|items| (name, items.clone())));
        }
        extracted
    }

    /// Checks that every option that is set applies to one of these calls, and is valid for it.
    pub fn check(&self, calls: &[&str]) -> Result<()> {
        let valid = specs().filter(|spec| spec.applies_to(calls));
        self.values.iter().try_for_each(|(&name, items)| match valid.clone().find(|spec| spec.name == name) {
            Some(spec) => spec.check(items),
            None => {
                let mut owners: Vec<_> = named(name)?.iter().flat_map(|spec| spec.calls).copied().collect();
                owners.dedup();
                let hint = match owners[..] {
                    ["read"] => "; it applies only while a file is read".to_owned(),
                    _ => suggestion(name, valid.clone().map(|spec| spec.name)),
                };
                let (owners, calls) = (owners.join(" and "), calls.join(" and "));
                Err(Error::Option(format!("`{name}` is an option of {owners}, not of {calls}{hint}")))
            }
        })
    }

    /// The items of a list; none if it is not set.
    fn list<T: Parse>(&self, spec: &Spec) -> Result<Vec<T>> {
        self.items(spec, T::parse)
    }

    /// A list that means something else when it is empty than when it is not set.
    fn list_if_set<T: Parse>(&self, spec: &Spec) -> Result<Option<Vec<T>>> {
        self.is_set(spec).then(|| self.list(spec)).transpose()
    }

    /// The attributes that a list names, if it is set.
    fn attributes(&self, spec: &Spec, schema: &Schema) -> Result<Option<Vec<Attribute>>> {
        self.list_if_set::<String>(spec)?.map(|names| schema.named(names)).transpose()
    }

    fn is_set(&self, spec: &Spec) -> bool {
        self.values.contains_key(spec.name)
    }

    /// The value of an option, if it is set.
    fn get<T: Parse>(&self, spec: &Spec) -> Result<Option<T>> {
        Ok(self.list(spec)?.pop())
    }

    /// The value of a flag that is false by default.
    fn flag(&self, spec: &Spec) -> Result<bool> {
        Ok(self.get(spec)?.unwrap_or(false))
    }

    /// The value of a choice, if it is set.
    fn choice<T: Choice>(&self, spec: &Spec) -> Result<Option<T>> {
        Ok(self.items(spec, T::named)?.pop())
    }

    fn items<T>(&self, spec: &Spec, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
        let Some(items) = self.values.get(spec.name) else { return Ok(Vec::new()) };
        spec.check(items)?;
        Ok(items.iter().map(|item| parse(item).expect("an option is read as the type that its row declares")).collect())
    }
}

/// The rows that have this name, of which there is at least one.
fn named(name: &str) -> Result<Vec<&'static Spec>> {
    let name = name.replace('_', "-");
    let rows: Vec<_> = specs().filter(|spec| spec.name == name).collect();
    if rows.is_empty() {
        return Err(Error::Option(format!(
            "there is no option `{name}`{}",
            suggestion(&name, specs().map(|s| s.name))
        )));
    }
    Ok(rows)
}
