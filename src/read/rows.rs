//! Rows to classify. A few rows cannot tell which columns hold symbols and which numbers, so the classifier's schema does.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::{Case, Job, ReadConfig, in_file, source};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::table::label::composed;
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
    let Spelling { case, stray_words, missing_labels } = config.spelling().or(&schema.spelling);
    let config = &ReadConfig { case, stray_words, missing_labels, ..config.clone() };
    let learned = schema.fields.iter().map(|field| (composed(&field.name), &*field.domain)).collect();
    Job { config, roles: &TableConfig::default(), learned: Some(&learned), watch }.bytes(bytes)
}

/// A file that was read before its classifier was known. It keeps its bytes, in case that one reads them otherwise.
pub(crate) struct Rows {
    /// The file as it reads by itself. No cell is refused: a column that is in doubt holds symbols.
    pub columns: Columns,
    /// Why its header may be data, which only a classifier's names can settle.
    doubt: Option<String>,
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
        let read = |config: &ReadConfig| {
            let job = Job { config, roles: &TableConfig::default(), learned: Some(&learned), watch };
            job.bytes(&bytes).map_err(|error| in_file(path, error))
        };
        let (columns, doubt) = match read(&config) {
            Err(Error::Data(doubt)) if config.header.is_none() => {
                (read(&ReadConfig { header: Some(true), ..config.clone() })?, Some(doubt))
            }
            columns => (columns?, None),
        };
        Ok(Self { columns: columns.without(&ignore)?, doubt, bytes, path: path.to_owned(), config, ignore })
    }

    /// Fails if the header may be data.
    pub fn require_header(&self) -> Result<()> {
        self.doubt.clone().map_or(Ok(()), |doubt| Err(Error::Data(doubt)))
    }

    /// Columns that are classified as those of [`rows_for`] are.
    pub fn for_schema(&self, schema: &Schema, watch: &Watch) -> Result<Cow<'_, Columns>> {
        let agrees = |field: &Field| self.columns.get(&field.name).is_none_or(|new| fits(new.domain(), &field.domain));
        if self.config.case != Case::Fold
            && self.doubt.is_none()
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
