//! From raw texts to values: which cells are missing, which columns hold numbers, and which labels are the same.

use std::borrow::Cow;

use super::cells::{Cells, Declared, Grid, too_long};
use super::notation::{Shows, is_infinity, plain, shows};
use super::{Case, Decimal, Job, RepeatedNames, StrayWords, at_cell, shown};
use crate::control::{try_filled, try_vec};
use crate::error::{Error, Result};
use crate::table::label::{Numeral, composed, folded, numbers_among, truth_word};
use crate::table::{Column, Columns, Domain, MAX_LABEL_BYTES, Reading, Value};

/// A column of measurements has more different numbers than this, and words in less than one cell of this many.
const MEASUREMENTS: usize = 20;
/// The first labels of a column, which are asked for the decimal mark.
const WITNESSES: usize = 1000;

/// What a raw text says.
pub(super) enum Label<'a> {
    Missing,
    Text(Cow<'a, str>),
    /// Text that the file marks as meaning nothing but itself.
    Exact(Cow<'a, str>),
}

impl Label<'_> {
    fn text(&self) -> Option<&str> {
        match self {
            Self::Missing => None,
            Self::Text(text) | Self::Exact(text) => Some(text),
        }
    }
}

/// A format's way to read a raw text.
pub(super) type Meaning<'a> = dyn Fn(&str) -> Label<'_> + Sync + 'a;

impl Grid<'_> {
    /// Gives the cells their meaning.
    pub fn finish(mut self, meaning: &Meaning) -> Result<Columns> {
        let repeated = self.number_repeated_names();
        let has_commas = self.columns.iter().any(|cells| cells.texts().take(WITNESSES).any(|raw| raw.contains(',')));
        let marks_of = |cells| if has_commas { marks(cells, meaning, self.job) } else { Marks::default() };
        let marks: Vec<_> = self.columns.iter().map(marks_of).collect();
        let file = marks.iter().fold(Marks::default(), |all, column| all.or(*column));
        let [ignored, nominal] = [&self.job.roles.ignore, &self.job.roles.nominal].map(foldhash::HashSet::from_iter);
        let last = self.columns.iter().rposition(|cells| !ignored.contains(&cells.name));
        let work = self.columns.iter().map(|cells| self.rows() + 200 * cells.texts().len()).sum();
        let column = |(): &mut (), index: usize| {
            let cells = &self.columns[index];
            let draft = try_vec(cells.texts().map(meaning)).map(|labels| Draft {
                cells,
                labels,
                lines: &self.lines,
                is_ignored: ignored.contains(&cells.name),
                is_nominal: nominal.contains(&cells.name),
                is_last: Some(index) == last,
            });
            Ok(draft?.column(marks[index], file, self.job))
        };
        let columns = self.job.watch.map(self.columns.len(), work, || (), column)?;
        if let Some(error) = repeated.filter(|_| self.job.config.repeated_names == RepeatedNames::Error) {
            return Err(error);
        }
        let mut columns = Columns::new(columns.into_iter().collect::<Result<Vec<_>>>()?)?;
        (columns.lines, columns.spelling) = (self.lines, self.job.config.spelling());
        Ok(columns)
    }

    /// Makes the names different, and returns the complaint about the first that was not.
    fn number_repeated_names(&mut self) -> Option<Error> {
        // For each name, its first column and the last number that it was given.
        let mut names = foldhash::HashMap::default();
        for (index, cells) in self.columns.iter().enumerate() {
            names.entry(cells.name.clone()).or_insert((index, 1));
        }
        let mut complaint = None;
        for (index, cells) in self.columns.iter_mut().enumerate() {
            let (first, last) = names[&cells.name];
            if first == index {
                continue;
            }
            complaint.get_or_insert_with(|| {
                let remedy = "rename one, set `repeated-names` to `number`, or set `header` to `false` if this is data";
                let problem = format!("columns {} and {} have this name; {remedy}", first + 1, index + 1);
                at_cell(cells.line, &cells.name, problem)
            });
            let mut numbered = (last + 1..).map(|number| (number, format!("{}.{number}", cells.name)));
            let (number, name) = numbered.find(|(_, name)| !names.contains_key(name))?;
            names.insert(std::mem::replace(&mut cells.name, name.clone()), (first, number));
            names.insert(name, (index, 1));
        }
        complaint
    }
}

/// The decimal marks that some labels show.
#[derive(Clone, Copy, Default)]
struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    fn or(self, other: Self) -> Self {
        Self { point: self.point || other.point, comma: self.comma || other.comma }
    }

    fn only(self) -> Option<Decimal> {
        (self.point != self.comma).then_some(if self.point { Decimal::Point } else { Decimal::Comma })
    }
}

/// The mark that most of the column's first labels show, unless it is a column of symbols.
fn marks(cells: &Cells, meaning: &Meaning, job: Job) -> Marks {
    let (mut points, mut commas, mut words) = (0, 0, 0);
    for label in cells.texts().take(WITNESSES).filter(|_| cells.declared == Declared::Nothing).map(meaning) {
        match label {
            Label::Missing => {}
            Label::Exact(_) => return Marks::default(),
            Label::Text(text) => match shows(&text) {
                Shows::Mark(Decimal::Comma) => commas += 1,
                Shows::Mark(_) => points += 1,
                Shows::Nothing if text.parse::<f64>().is_err() && plain(&text, Decimal::Point).is_none() => words += 1,
                _ => {}
            },
        }
    }
    let may_be_numbers = words == 0 || cells.texts().len() > MEASUREMENTS + words || job.had_numbers(&cells.name);
    Marks { point: may_be_numbers && points > 0 && points >= commas, comma: may_be_numbers && commas > points }
}

/// One column with the label of each of its codes.
struct Draft<'a> {
    cells: &'a Cells,
    labels: Vec<Label<'a>>,
    lines: &'a [u32],
    is_ignored: bool,
    is_nominal: bool,
    /// Whether it is the last column that is not ignored, and so the decision by default.
    is_last: bool,
}

impl Draft<'_> {
    fn column(mut self, marks: Marks, file: Marks, job: Job) -> Result<Column> {
        let (name, declared) = (&self.cells.name, self.cells.declared);
        if let Some(code) = self.labels.iter().position(|label| label.text().is_some_and(|t| t.len() > MAX_LABEL_BYTES))
        {
            return Err(too_long(self.line_of(code), name));
        }
        let is_ignored = self.is_ignored || (job.learned.is_some() && job.domain(name).is_none());
        let symbols = job.domain(name).filter(|domain| domain.has_labels());
        // `1,2` in the decision is then two decisions.
        let holds_sets = job.roles.decision_separator.as_ref().is_some_and(|separator| {
            job.roles.decision.as_ref().map_or(self.is_last, |decision| decision == name)
                && self.labels.iter().filter_map(Label::text).any(|text| text.contains(separator))
        });
        let may_be_numbers = match declared {
            Declared::Nothing => !(self.is_nominal || symbols.is_some() || holds_sets),
            declared => declared == Declared::Numbers,
        };
        let numbers = if may_be_numbers { self.read_numbers(marks, file, job) } else { Ok(false) };
        let is_numeric = if is_ignored { numbers.unwrap_or(false) } else { numbers? };
        if !is_numeric && declared != Declared::Labels {
            self.merge_accents(job)?;
            match (symbols, job.config.case) {
                (Some(symbols), Case::Error) => self.refuse_other_case(symbols, job)?,
                // Matching folds them to the training labels, which may be more than the file shows.
                (Some(_), _) => {}
                (None, Case::Error) if is_ignored => self.fold_case(Case::Keep, job)?,
                (None, case) => self.fold_case(case, job)?,
            }
        }
        job.watch.check()?;
        let labels = try_vec(self.labels.iter().map(Label::text))?;
        Column::from_present(
            name,
            &self.cells.codes,
            &labels,
            &try_filled(true, labels.len())?,
            if is_numeric { Reading::Numbers } else { Reading::Symbols },
            job.watch,
        )
    }

    fn line_of(&self, code: usize) -> u32 {
        self.cells.first_row(&|other| other == code).map_or(self.cells.line, |row| self.lines[row])
    }

    fn complain(&self, code: usize, problem: &str) -> Error {
        let text = shown(self.labels[code].text().unwrap_or_default());
        at_cell(self.line_of(code), &self.cells.name, format!("`{text}` {problem}"))
    }

    /// Whether this is a column of numbers. If it is, or was in training, they are respelled plainly.
    fn read_numbers(&mut self, marks: Marks, file: Marks, job: Job) -> Result<bool> {
        let is_declared = self.cells.declared == Declared::Numbers;
        let settled = match job.config.decimal {
            Decimal::Auto if is_declared => Some(Decimal::Point),
            Decimal::Auto => marks.only(),
            decimal => Some(decimal),
        };
        let decimal = settled.or(file.only()).unwrap_or(Decimal::Point);
        let (mut respelled, mut words, mut blanks, mut doubt) = (Vec::new(), Vec::new(), Vec::new(), None);
        let (gaps, mut meter) =
            (numbers_among(job.config.missing_labels.as_deref().unwrap_or_default()), job.watch.meter());
        let is_gap =
            |text: &str| !gaps.is_empty() && Numeral::parse(text).is_some_and(|number| gaps.contains(&number.value));
        for (code, label) in self.labels.iter().enumerate() {
            meter.spend(50)?;
            let text = match label {
                Label::Missing => continue,
                Label::Exact(_) if !is_declared => return Ok(false),
                Label::Text(text) | Label::Exact(text) => text,
            };
            match plain(text, decimal) {
                Some(number) if is_gap(&number) => blanks.push(code),
                Some(Cow::Borrowed(_)) => {}
                Some(Cow::Owned(number)) => {
                    // Thousands are taken as grouped on the word of another column only if that uses a comma too.
                    let is_sure = settled.is_some() || (decimal == Decimal::Comma && text.contains(','));
                    if !is_sure && doubt.is_none() && shows(text) == Shows::Doubt {
                        doubt = (file.only().is_none() || decimal == Decimal::Comma).then_some(code);
                    }
                    respelled.push((code, number));
                }
                None if text.eq_ignore_ascii_case("nan") => blanks.push(code),
                None if is_infinity(text) => {}
                None => words.push(code),
            }
        }
        let had_numbers = job.had_numbers(&self.cells.name);
        let is_mixed = match job.config.stray_words {
            _ if words.is_empty() => false,
            StrayWords::Keep => true,
            StrayWords::Missing if had_numbers => false,
            _ => !is_declared && !self.are_strays(&words, decimal),
        };
        if is_mixed && !had_numbers {
            return Ok(false);
        }
        if !words.is_empty() && !is_mixed {
            if job.config.stray_words == StrayWords::Error {
                let problem = "is not a number, but the column holds measurements; mend the cell, or set \
                               `stray-words` to `missing`, or to `keep` for a column of symbols";
                return Err(self.complain(words[0], problem));
            }
            blanks.extend(words);
        }
        if let Some(code) = doubt {
            return Err(
                self.complain(code, "may have a fraction or grouped thousands; set `decimal` to `point` or `comma`")
            );
        }
        respelled.into_iter().for_each(|(code, number)| self.labels[code] = Label::Text(number.into()));
        blanks.into_iter().for_each(|code| self.labels[code] = Label::Missing);
        Ok(!is_mixed)
    }

    /// Whether the column holds measurements but for these codes.
    fn are_strays(&self, words: &[usize], decimal: Decimal) -> bool {
        if self.labels.len() - words.len() <= MEASUREMENTS {
            return false;
        }
        let counts = self.cells.codes.counts(self.labels.len());
        let known: usize = self.labels.iter().zip(&counts).filter_map(|(label, n)| label.text().and(Some(n))).sum();
        let mut numbers = foldhash::HashSet::default();
        let mut values =
            self.labels.iter().filter_map(|label| Some(Numeral::parse(&plain(label.text()?, decimal)?)?.value));
        MEASUREMENTS * words.iter().map(|&code| counts[code]).sum::<usize>() < known
            && values.any(|value| numbers.insert(value.to_bits()) && numbers.len() > MEASUREMENTS)
    }

    fn other_case(&self, code: usize, spelling: &str, place: &str) -> Error {
        let remedy = "set `case` to `fold` if they are one value, or to `keep` if they are two";
        self.complain(code, &format!("differs only in letter case from `{}` {place}; {remedy}", shown(spelling)))
    }

    /// Refuses a label that training knew only in another letter case.
    fn refuse_other_case(&self, symbols: &Domain, job: Job) -> Result<()> {
        let mut meter = job.watch.meter();
        let (mut exact, mut by_case) = (foldhash::HashSet::default(), foldhash::HashMap::default());
        exact.try_reserve(symbols.known()).and(by_case.try_reserve(symbols.known()))?;
        for label in Value::all(symbols.known()).filter_map(|value| symbols.label(value)) {
            meter.spend(200)?;
            by_case.entry(folded(&label)).or_insert_with(|| label.clone());
            exact.insert(composed(&label).into_owned());
        }
        for code in 0..self.labels.len() {
            meter.spend(200)?;
            let Label::Text(text) = &self.labels[code] else { continue };
            let is_new = !exact.contains(&*composed(text)) && truth_word(text).is_none();
            if let Some(spelling) = is_new.then(|| by_case.get(&folded(text))).flatten() {
                return Err(self.other_case(code, spelling, "in the training rows"));
            }
        }
        Ok(())
    }

    /// Gives labels that differ only in how their accents are encoded their first spelling.
    fn merge_accents(&mut self, job: Job) -> Result<()> {
        if self.labels.iter().filter_map(Label::text).all(|text| matches!(composed(text), Cow::Borrowed(_))) {
            return Ok(());
        }
        let (mut firsts, mut meter) = (foldhash::HashMap::default(), job.watch.meter());
        for label in &mut self.labels {
            meter.spend(200)?;
            if let Label::Text(text) | Label::Exact(text) = label {
                firsts.try_reserve(1)?;
                *text = firsts.entry(composed(text).into_owned()).or_insert_with(|| text.clone()).clone();
            }
        }
        Ok(())
    }

    /// Gives labels that are the same but for letter case their first spelling.
    fn fold_case(&mut self, case: Case, job: Job) -> Result<()> {
        if !self.labels.iter().filter_map(Label::text).any(|text| text.contains(char::is_uppercase)) {
            return Ok(());
        }
        let (mut firsts, mut meter) = (foldhash::HashMap::default(), job.watch.meter());
        for code in 0..self.labels.len() {
            meter.spend(200)?;
            let Label::Text(text) = &self.labels[code] else { continue };
            let is_truth = truth_word(text).is_some();
            if case == Case::Keep && !is_truth {
                continue;
            }
            firsts.try_reserve(1)?;
            let first = *firsts.entry(folded(text)).or_insert(code);
            let Some(spelling) = self.labels[first].text().filter(|spelling| spelling != text) else { continue };
            if case == Case::Error && !is_truth {
                return Err(self.other_case(code, spelling, &format!("on line {}", self.line_of(first))));
            }
            self.labels[code] = Label::Text(spelling.to_owned().into());
        }
        Ok(())
    }
}
