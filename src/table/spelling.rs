//! The settings of reading that change what a label means. They go from a file to its table, and on to every
//! classifier, so that new rows are understood as the training rows were.

use serde::{Deserialize, Serialize};

use crate::choice::choice;

choice! {
    /// What to do with labels of one column that differ only in letter case.
    pub enum Case {
        /// Refuse the file.
        Error = "error",
        /// They are one value, which keeps its first spelling.
        Fold = "fold",
        /// They are different values.
        Keep = "keep",
    }
}

choice! {
    /// What to do with a few words in a column of measurements.
    pub enum StrayWords {
        /// Refuse the file.
        Error = "error",
        /// They are missing cells.
        Missing = "missing",
        /// The whole column holds symbols.
        Keep = "keep",
    }
}

/// How the labels of a file were understood. Data from memory has the default, which takes them exactly.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spelling {
    /// What labels that differ only in letter case are.
    pub case: Case,
    /// What words among numbers are.
    pub stray_words: StrayWords,
    /// The labels that mean a missing cell, unless they are the format's own.
    pub missing_labels: Option<Vec<String>>,
}

impl Spelling {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// These settings, and those of `training` where these say nothing.
    pub(crate) fn or(&self, training: &Self) -> Self {
        Self {
            case: if self.case == Case::Error { training.case } else { self.case },
            stray_words: if self.stray_words == StrayWords::Error { training.stray_words } else { self.stray_words },
            missing_labels: self.missing_labels.clone().or_else(|| training.missing_labels.clone()),
        }
    }
}
