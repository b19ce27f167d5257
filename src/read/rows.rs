//! Rows to classify. A few rows cannot tell which columns hold symbols and which numbers, so the classifier's schema does.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::{Case, Job, ReadConfig, in_file, source};
use crate::control::{Control, Watch};
use crate::error::Result;
use crate::table::label::composed;
use crate::table::marks::MISSING_LABELS;
use crate::table::{Columns, Domain, Field, Schema, Spelling, TableConfig};

/// Reads rows for a model, a tree or rules to classify. Their schema says which columns hold symbols and which numbers,
/// and gives the training file's [`Spelling`] where `config` sets none. Other columns are not checked. The path `-` is
/// standard input.
pub fn rows_for(schema: &Schema, path: impl AsRef<Path>, config: &ReadConfig, control: &Control) -> Result<Columns> {
    let (path, watch) = (path.as_ref(), &Watch::new(control));
    let mut lease = watch.lease();
    let bytes = source::load(path, &mut lease, watch);
    bytes.and_then(|bytes| read_by(schema, &bytes, config, watch)).map_err(|error| in_file(path, error))
}

fn read_by(schema: &Schema, bytes: &[u8], config: &ReadConfig, watch: &Watch) -> Result<Columns> {
    let Spelling { case, stray_words, mut missing_labels } = config.spelling().or(&schema.spelling);
    if let Some(labels) = missing_labels.as_mut().filter(|_| config.missing_labels.is_none()) {
        // A new file may also mark its gaps in the usual ways, unless training took those for labels.
        let is_free = |label: &&str| !schema.fields.iter().any(|field| field.domain.texts().any(|text| text == *label));
        labels.extend(MISSING_LABELS.into_iter().filter(is_free).map(str::to_owned));
    }
    let config = &ReadConfig { case, stray_words, missing_labels, ..config.clone() };
    let learned = schema.fields.iter().map(|field| (composed(&field.name), &*field.domain)).collect();
    Job { config, roles: &TableConfig::default(), learned: Some(&learned), watch }.bytes(bytes)
}

/// A file that was read before its classifier was known. It keeps its bytes, in case that one reads them otherwise.
pub(crate) struct Rows {
    /// The file as it reads by itself. No cell is refused: a column that is in doubt holds symbols.
    pub columns: Columns,
    bytes: Vec<u8>,
    path: PathBuf,
    config: ReadConfig,
    ignore: Vec<String>,
}

impl Rows {
    pub fn read(path: &Path, config: ReadConfig, ignore: Vec<String>, control: &Control) -> Result<Self> {
        let (watch, learned) = (&Watch::new(control), Default::default());
        let mut lease = watch.lease();
        let bytes = source::load(path, &mut lease, watch).map_err(|error| in_file(path, error))?;
        let job = Job { config: &config, roles: &TableConfig::default(), learned: Some(&learned), watch };
        let columns = job.bytes(&bytes).map_err(|error| in_file(path, error))?.without(&ignore)?;
        Ok(Self { columns, bytes, path: path.to_owned(), config, ignore })
    }

    /// Columns that are classified as those of [`rows_for`] are.
    pub fn for_schema(&self, schema: &Schema, watch: &Watch) -> Result<Cow<'_, Columns>> {
        let agrees = |field: &Field| self.columns.get(&field.name).is_none_or(|new| fits(new.domain(), &field.domain));
        if self.config.case != Case::Fold
            && schema.spelling.missing_labels.is_none()
            && schema.fields.iter().all(agrees)
        {
            return Ok(Cow::Borrowed(&self.columns));
        }
        let columns = read_by(schema, &self.bytes, &self.config, watch).map_err(|error| in_file(&self.path, error))?;
        columns.without(&self.ignore).map(Cow::Owned)
    }
}

/// Whether a new column holds numbers where training had numbers, or else only labels that training had.
fn fits(new: &Domain, old: &Domain) -> bool {
    if !(old.has_labels() && new.has_labels()) {
        return old.has_labels() == new.has_labels();
    }
    // A saved classifier has no labels of a column that it does not use.
    let known: foldhash::HashSet<_> = old.texts().collect();
    known.is_empty() || new.texts().all(|label| known.contains(label))
}
