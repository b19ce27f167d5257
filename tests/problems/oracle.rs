//! The least depth of a tree and the length of rules, from their definitions.

/// A row's cells, and its decision.
pub type Line<T> = (Vec<T>, usize);

pub fn depth<T: PartialEq + Clone>(rows: &[Line<T>], attributes: &[usize]) -> usize {
    if rows.iter().all(|row| row.1 == rows[0].1) {
        return 0;
    }
    let asking = |&a: &usize| {
        let firsts = (0..rows.len()).filter(|&i| rows[..i].iter().all(|earlier| earlier.0[a] != rows[i].0[a]));
        let part = |i: usize| rows.iter().filter(|row| row.0[a] == rows[i].0[a]).cloned().collect::<Vec<_>>();
        1 + firsts.map(|i| depth(&part(i), attributes)).max().unwrap()
    };
    attributes.iter().filter(|&&a| rows.iter().any(|row| row.0[a] != rows[0].0[a])).map(asking).min().unwrap()
}

pub fn subsets(items: &[usize]) -> Vec<Vec<usize>> {
    let subset = |mask: usize| (0..items.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| items[bit]).collect();
    (0..1 << items.len()).map(subset).collect()
}

pub fn rule_length<T: PartialEq>(rows: &[Line<T>], attributes: &[usize]) -> usize {
    let sets = subsets(attributes);
    let shortest = |own: &Line<T>| {
        let is_rule =
            |set: &&Vec<usize>| rows.iter().all(|row| row.1 == own.1 || set.iter().any(|&a| row.0[a] != own.0[a]));
        sets.iter().filter(is_rule).map(Vec::len).min().unwrap()
    };
    rows.iter().map(shortest).max().unwrap_or(0)
}
