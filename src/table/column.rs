//! One named column of data, and the ways to make it. Every way ends in the same coded form.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Arc;

use super::label::{Numeral, SortKey, Strings, is_exact};
use super::{Codes, Domain, Kind, MAX_LABEL_BYTES, MAX_ROWS, Row, Value};
use crate::control::{Watch, try_filled, try_vec};
use crate::error::{Error, Result, shown};

/// A named column: a value of its [`Domain`] for each row. Cloning it shares the cells.
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) domain: Arc<Domain>,
    pub(crate) codes: Arc<Codes>,
    /// In a column of sets of decisions, what each value holds.
    pub(crate) members: Option<Arc<Members>>,
}

/// The single decisions behind a column of sets.
#[derive(Debug)]
pub(crate) struct Members {
    pub domain: Arc<Domain>,
    /// For each known value of the column, its members in ascending order.
    pub sets: Vec<Box<[Value]>>,
}

/// Gives each different text the next code, as cells arrive.
#[derive(Default)]
pub(crate) struct Interner {
    pub labels: Strings,
    index: hashbrown::HashTable<u32>,
    hasher: foldhash::fast::RandomState,
}

impl Interner {
    #[inline]
    pub fn code(&mut self, text: &str) -> Result<usize> {
        let Self { labels, index, hasher } = self;
        let hash = hasher.hash_one(text);
        if let Some(&code) = index.find(hash, |&code| labels.get(code as usize) == text) {
            return Ok(code as usize);
        }
        labels.push(text)?;
        let rehash = |&code: &u32| hasher.hash_one(labels.get(code as usize));
        index.try_reserve(1, rehash).map_err(|_| Error::Memory)?;
        index.insert_unique(hash, labels.len() as u32 - 1, rehash);
        Ok(labels.len() - 1)
    }
}

/// Which labels of a column of text are one value, and in what order they come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// Each different text is a symbol.
    Symbols,
    /// Each different text is a rank, in the order of the labels.
    Ranks,
    /// Every text spells a number; equal numbers are one value, which keeps its first spelling.
    #[cfg_attr(not(any(feature = "arrow", feature = "files")), expect(dead_code, reason = "only they spell numbers"))]
    Numbers,
}

impl Column {
    /// A column of symbols, each taken exactly as it is. `None` is a missing cell.
    pub fn from_labels<S: AsRef<str>>(name: &str, cells: impl IntoIterator<Item = Option<S>>) -> Result<Self> {
        Self::of_labels(name, cells, &Watch::unlimited())
    }

    pub(crate) fn of_labels<S: AsRef<str>>(
        name: &str,
        cells: impl IntoIterator<Item = Option<S>>,
        watch: &Watch,
    ) -> Result<Self> {
        let (mut interner, mut codes, mut meter) = (Interner::default(), Codes::default(), watch.meter());
        for cell in cells {
            meter.spend(200)?;
            codes.push(cell.map_or(Ok(0), |text| interner.code(text.as_ref()).map(|code| code + 1))?)?;
        }
        let labels: Vec<_> = std::iter::once(None).chain(interner.labels.iter().map(Some)).collect();
        Self::from_present(name, &codes, &labels, &codes.present(labels.len()), Reading::Symbols, watch)
    }

    /// A column whose cells are indices into `labels`, as in a factor. `None` is a missing cell or label. With
    /// `ordered`, thresholds follow the order of `labels`.
    pub fn from_codes(
        name: &str,
        cells: impl ExactSizeIterator<Item = Option<usize>> + Clone,
        labels: &[Option<&str>],
        ordered: bool,
    ) -> Result<Self> {
        let (missing, beyond) = (labels.len(), labels.len() + 1);
        let code = move |cell: Option<usize>| cell.map_or(missing, |code| if code < missing { code } else { beyond });
        let codes = Codes::collect(beyond + 1, cells.clone().map(code))?;
        let present = codes.present(beyond + 1);
        if let Some(row) = present[beyond].then(|| cells.map(code).position(|code| code == beyond)).flatten() {
            let message = format!("column `{name}`, row {}: the code is not one of the {missing} labels", row + 1);
            return Err(Error::Argument(message));
        }
        let labels: Vec<_> = labels.iter().copied().chain([None]).collect();
        let reading = if ordered { Reading::Ranks } else { Reading::Symbols };
        Self::from_present(name, &codes, &labels, &present, reading, &Watch::unlimited())
    }

    /// A column of whole numbers. `None` is a missing cell.
    pub fn from_integers(name: &str, cells: impl ExactSizeIterator<Item = Option<i64>> + Clone) -> Result<Self> {
        Self::of_integers(name, cells, &Watch::unlimited())
    }

    fn of_integers(
        name: &str,
        cells: impl ExactSizeIterator<Item = Option<i64>> + Clone,
        watch: &Watch,
    ) -> Result<Self> {
        let (mut low, mut high) = cells.clone().flatten().next().map_or((1, 0), |first| (first, first));
        for cell in cells.clone() {
            // One comparison that seldom holds: a plain `min` and `max` compile to jumps that equal cells mispredict.
            let cell = cell.unwrap_or(low);
            if cell.wrapping_sub(low) as u64 > high.wrapping_sub(low) as u64 {
                std::hint::cold_path();
                (low, high) = (low.min(cell), high.max(cell));
            }
        }
        Self::of_spanned(name, cells, (low, high), watch)
    }

    /// [`from_integers`](Self::from_integers) for an array, in which the least number of its type may stand for a
    /// `missing` cell. Without such a cell, every pass over it takes vector instructions.
    pub(crate) fn of_array<T>(name: &str, cells: &[T], missing: Option<T>, watch: &Watch) -> Result<Self>
    where
        T: Copy + Default + Ord + Into<i64>,
    {
        let first = cells.first().copied().unwrap_or_default();
        let (low, high) = cells.iter().fold((first, first), |(low, high), &cell| (low.min(cell), high.max(cell)));
        if Some(low) == missing {
            return Self::of_integers(name, cells.iter().map(|&cell| (cell != low).then_some(cell.into())), watch);
        }
        Self::of_spanned(name, cells.iter().map(|&cell| Some(cell.into())), (low.into(), high.into()), watch)
    }

    /// Whole numbers of which the least and the greatest are known.
    fn of_spanned(
        name: &str,
        cells: impl ExactSizeIterator<Item = Option<i64>> + Clone,
        (low, high): (i64, i64),
        watch: &Watch,
    ) -> Result<Self> {
        let (numbers, codes, has_missing) = if low <= high && high.abs_diff(low) < 255.max(cells.len() as u64) {
            dense_integers(cells, low, high.abs_diff(low) as usize + 1)?
        } else {
            sparse_integers(cells, watch)?
        };
        let mut texts = Strings::default();
        if !numbers.iter().copied().all(is_exact) {
            numbers.iter().try_for_each(|number| texts.push(&number.to_string()))?;
        }
        Self::new(name, Domain::numeric(try_vec(numbers.iter().map(|&n| n as f64))?, texts, has_missing), codes)
    }

    /// A column of numbers. NaN is a missing cell.
    pub fn from_doubles(name: &str, cells: impl ExactSizeIterator<Item = f64> + Clone) -> Result<Self> {
        Self::of_doubles(name, cells, &Watch::unlimited())
    }

    /// [`from_doubles`](Self::from_doubles) within limits.
    pub(crate) fn of_doubles(
        name: &str,
        cells: impl ExactSizeIterator<Item = f64> + Clone,
        watch: &Watch,
    ) -> Result<Self> {
        let whole = |cell: f64| cell.is_nan() || f64::from(cell as i32) == cell;
        if cells.clone().all(whole) {
            return Self::of_integers(name, cells.map(|cell| (!cell.is_nan()).then_some(cell as i64)), watch);
        }
        let keys = cells.map(|cell| (!cell.is_nan()).then(|| sort_key(cell)));
        let (keys, codes, has_missing) = sparse_integers(keys, watch)?;
        let numbers = try_vec(keys.into_iter().map(number_of))?;
        Self::new(name, Domain::numeric(numbers, Strings::default(), has_missing), codes)
    }

    /// A column with a set of decisions in each row, any of which is right. An empty set is a missing cell.
    pub fn from_sets<S: AsRef<str>>(
        name: &str,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
    ) -> Result<Self> {
        let (mut cells, mut ends) = (Vec::new(), vec![0]);
        for row in rows {
            cells.extend(row.into_iter().map(Some));
            ends.push(cells.len());
        }
        let singles = Self::from_labels(name, cells)?;
        let set_between = |ends: &[usize]| {
            let mut set: Vec<Value> = (ends[0]..ends[1]).map(|cell| singles.codes.get(Row::new(cell))).collect();
            set.sort_unstable();
            set.dedup();
            set.into_boxed_slice()
        };
        let rows: Vec<_> = ends.windows(2).map(set_between).collect();
        let mut sets: Vec<_> = rows.iter().filter(|set| !set.is_empty()).collect();
        sets.sort_unstable();
        sets.dedup();
        let mut texts = Strings::default();
        for set in &sets {
            texts.push(&set.iter().filter_map(|&member| singles.domain.label(member)).collect::<Vec<_>>().join("|"))?;
        }
        let codes = rows.iter().map(|set| sets.binary_search(&set).unwrap_or(sets.len()));
        let domain = Domain::labels(Kind::Symbols, texts, rows.iter().any(|set| set.is_empty()));
        let column = Self::new(name, domain, Codes::collect(sets.len() + 1, codes)?)?;
        let members = Members { domain: singles.domain, sets: sets.into_iter().cloned().collect() };
        Ok(Self { members: Some(Arc::new(members)), ..column })
    }

    /// A column in which a cell with code `c` means `labels[c]`, and `None` is missing. Labels may repeat.
    pub(crate) fn from_coded(name: &str, codes: &Codes, labels: &[Option<&str>], reading: Reading) -> Result<Self> {
        Self::from_present(name, codes, labels, &codes.present(labels.len()), reading, &Watch::unlimited())
    }

    /// [`from_coded`](Self::from_coded) for a caller that knows which codes occur.
    pub(crate) fn from_present(
        name: &str,
        codes: &Codes,
        labels: &[Option<&str>],
        present: &[bool],
        reading: Reading,
        watch: &Watch,
    ) -> Result<Self> {
        let has_missing = labels.iter().zip(present).any(|(label, &present)| present && label.is_none());
        let kept = labels.iter().enumerate().filter(|&(code, _)| present[code] || reading == Reading::Ranks);
        let kept = kept.filter_map(|(code, label)| Some((code, (*label)?)));
        kept.clone().try_for_each(|(_, label)| check_text(name, label))?;
        let mut numbers = Vec::new();
        let (firsts, mut new) = match reading {
            Reading::Symbols => {
                sort_labels(labels.len(), kept.map(|(c, l)| (c, SortKey::new(l))), SortKey::compare, watch)?
            }
            Reading::Ranks => {
                let mut ranks = foldhash::HashMap::default();
                let ranked = kept.map(|(code, label)| (code, *ranks.entry(label).or_insert(code)));
                sort_labels(labels.len(), ranked, usize::cmp, watch)?
            }
            Reading::Numbers => sort_numbers(name, labels, kept, &mut numbers, watch)?,
        };
        let (mut texts, mut meter) = (Strings::default(), watch.meter());
        for label in firsts.iter().filter_map(|&code| labels[code]) {
            meter.spend(100)?;
            texts.push(label)?;
        }
        new.iter_mut().for_each(|code| *code = (*code).min(firsts.len() as u32));
        let domain = match reading {
            Reading::Symbols => Domain::labels(Kind::Symbols, texts, has_missing),
            Reading::Ranks => Domain::labels(Kind::Ranks, texts, has_missing),
            Reading::Numbers => Domain::numeric(numbers, texts, has_missing),
        };
        let codes = codes.recode(&new, domain.size())?;
        Self::new(name, domain, codes)
    }

    pub(crate) fn new(name: &str, domain: Domain, codes: Codes) -> Result<Self> {
        check_text(name, name)?;
        if codes.len() > MAX_ROWS {
            return Err(Error::TooLarge(format!("column `{name}` has more than {MAX_ROWS} rows, which is the limit")));
        }
        Ok(Self { name: name.to_owned(), domain: Arc::new(domain), codes: Arc::new(codes), members: None })
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The column's values.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.codes.len()
    }

    /// The value in one row.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn value(&self, row: Row) -> Value {
        self.codes.get(row)
    }

    /// The given rows, in that order. Values that none of them holds leave the domain, unless it is one of ranks.
    pub(crate) fn gather(&self, rows: &[Row]) -> Result<Self> {
        let codes = self.codes.gather(rows)?;
        if let Some(members) = &self.members {
            let set = |row: &Row| members.sets.get(self.value(*row).index()).into_iter().flatten();
            return Self::from_sets(
                &self.name,
                rows.iter().map(|row| set(row).filter_map(|&m| members.domain.label(m))),
            );
        }
        let reading = match self.domain.kind() {
            Kind::Ranks => Reading::Ranks,
            Kind::Whole | Kind::Fractional => {
                let (domain, new) = self.domain.numbers_among(&codes.present(self.domain.size()))?;
                let codes = codes.recode(&new, domain.size())?;
                return Self::new(&self.name, domain, codes);
            }
            Kind::Symbols | Kind::Intervals => Reading::Symbols,
        };
        self.reread(&codes, reading)
    }

    /// Cells of this column's domain, with their labels read anew.
    pub(crate) fn reread(&self, codes: &Codes, reading: Reading) -> Result<Self> {
        let labels: Vec<_> = Value::all(self.domain.size()).map(|value| self.domain.label(value)).collect();
        Self::from_coded(&self.name, codes, &labels.iter().map(Option::as_deref).collect::<Vec<_>>(), reading)
    }
}

/// Text must fit in a C string, and within the limit.
pub(super) fn check_text(column: &str, text: &str) -> Result<()> {
    let column = || shown(column);
    if text.len() > MAX_LABEL_BYTES {
        return Err(Error::TooLarge(format!("column `{}`: text of over {MAX_LABEL_BYTES} bytes, the limit", column())));
    }
    if text.contains('\0') {
        return Err(Error::Data(format!("column `{}`: text holds a NUL character", column())));
    }
    Ok(())
}

/// Sorts labels by their keys and merges equal ones. Returns the first code of each value, and the value of each of
/// the `count` codes; codes that were not given get `u32::MAX`.
fn sort_labels<K>(
    count: usize,
    keyed: impl IntoIterator<Item = (usize, K)>,
    compare: impl Fn(&K, &K) -> Ordering,
    watch: &Watch,
) -> Result<(Vec<usize>, Vec<u32>)> {
    let (keys, mut keyed, mut meter) = (keyed, Vec::new(), watch.meter());
    keyed.try_reserve_exact(count)?;
    for key in keys {
        meter.spend(30)?;
        keyed.push(key);
    }
    watch.sort(&mut keyed, |a, b| compare(&a.1, &b.1).then(a.0.cmp(&b.0)))?;
    let (mut firsts, mut values) = (Vec::new(), try_filled(u32::MAX, count)?);
    for equal in keyed.chunk_by(|a, b| compare(&a.1, &b.1).is_eq()) {
        meter.spend(100 * equal.len())?;
        equal.iter().for_each(|&(code, _)| values[code] = firsts.len() as u32);
        firsts.push(equal[0].0);
    }
    Ok((firsts, values))
}

/// [`sort_labels`] for labels that spell numbers, which also gives the number of each value.
fn sort_numbers<'a>(
    column: &str,
    labels: &[Option<&str>],
    kept: impl Iterator<Item = (usize, &'a str)>,
    numbers: &mut Vec<f64>,
    watch: &Watch,
) -> Result<(Vec<usize>, Vec<u32>)> {
    let (mut keyed, mut meter) = (Vec::new(), watch.meter());
    keyed.try_reserve_exact(labels.len())?;
    for (code, label) in kept {
        meter.spend(30)?;
        let number = label.parse().ok().filter(|number: &f64| !number.is_nan());
        let number = number.ok_or_else(|| Error::Data(format!("column `{column}`: `{label}` is not a number")))?;
        keyed.push((sort_key(number), code));
    }
    watch.sort(&mut keyed, |a, b| a.0.cmp(&b.0))?;
    let numeral = |&(key, code): &(i64, usize)| Numeral { value: number_of(key), text: labels[code].unwrap_or("") };
    let (mut firsts, mut values) = (Vec::new(), try_filled(u32::MAX, labels.len())?);
    firsts.try_reserve_exact(keyed.len())?;
    numbers.try_reserve_exact(keyed.len())?;
    // Labels with the same double may still be different whole numbers.
    for alike in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
        meter.spend(30 * alike.len())?;
        alike.sort_unstable_by(|a, b| numeral(a).compare(&numeral(b)).then(a.1.cmp(&b.1)));
        for equal in alike.chunk_by(|a, b| numeral(a).compare(&numeral(b)).is_eq()) {
            equal.iter().for_each(|&(_, code)| values[code] = firsts.len() as u32);
            firsts.push(equal[0].1);
            numbers.push(number_of(equal[0].0));
        }
    }
    Ok((firsts, values))
}

/// As integers, the bits of doubles are in numeric order once the negative ones are flipped.
#[inline]
fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

#[inline]
fn sort_key(number: f64) -> i64 {
    // Adding zero turns -0 into 0.
    flip((number + 0.0).to_bits() as i64)
}

#[inline]
fn number_of(key: i64) -> f64 {
    f64::from_bits(flip(key) as u64)
}

/// The different numbers in ascending order, the cells as indices of them, and whether any is missing.
type Ranked = (Vec<i64>, Codes, bool);

/// Ranks numbers that lie within `span` of `low` by counting.
fn dense_integers(cells: impl ExactSizeIterator<Item = Option<i64>>, low: i64, span: usize) -> Result<Ranked> {
    let offsets = Codes::collect(span + 1, cells.map(|cell| cell.map_or(span, |number| (number - low) as usize)))?;
    let present = offsets.present(span + 1);
    let (mut numbers, mut ranks) = (Vec::new(), try_filled(0, span + 1)?);
    for offset in 0..=span {
        ranks[offset] = numbers.len() as u32;
        numbers.extend((offset < span && present[offset]).then(|| low + offset as i64));
    }
    let codes = if numbers.len() == span { offsets } else { offsets.recode(&ranks, numbers.len() + 1)? };
    Ok((numbers, codes, present[span]))
}

/// Ranks any numbers by sorting.
fn sparse_integers(cells: impl ExactSizeIterator<Item = Option<i64>>, watch: &Watch) -> Result<Ranked> {
    let rows = cells.len();
    let mut known = Vec::new();
    known.try_reserve_exact(rows)?;
    known.extend(cells.enumerate().filter_map(|(row, cell)| Some((cell?, row as u32))));
    watch.sort(&mut known, |a, b| a.0.cmp(&b.0))?;
    let count = known.chunk_by(|a, b| a.0 == b.0).count();
    let (mut numbers, mut ranks) = (try_filled(0, count)?, try_filled(count as u32, rows)?);
    let mut meter = watch.meter();
    for (rank, equal) in known.chunk_by(|a, b| a.0 == b.0).enumerate() {
        meter.spend(10 * equal.len())?;
        equal.iter().for_each(|&(_, row)| ranks[row as usize] = rank as u32);
        numbers[rank] = equal[0].0;
    }
    Ok((numbers, Codes::collect(count + 1, ranks.iter().map(|&rank| rank as usize))?, known.len() < rows))
}
