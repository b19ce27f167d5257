//! The Rust side of bench.R: `bench FILE ROWS TYPE` prints the least time to get from columns in memory to a greedy
//! reduct, and the reduct's length. The file holds a byte for each cell, column after column.

use std::time::Instant;

use reducta::table::{Column, Columns};
use reducta::{Control, Result, Table};

const LABELS: [&str; 4] = ["north", "east", "south", "west"];

fn time<T>(cells: &[u8], rows: usize, cell: impl Fn(u8) -> T, column: impl Fn(&str, &[T]) -> Result<Column>) {
    let cells: Vec<T> = cells.iter().copied().map(cell).collect();
    let run = || -> Result<_> {
        let (start, control, mut columns) = (Instant::now(), Control::default(), Columns::default());
        for (index, cells) in cells.chunks(rows).enumerate() {
            columns.push(column(&format!("a{}", index + 1), cells)?)?;
        }
        let found = Table::new(columns, &Default::default(), &control)?.reducts(&Default::default(), &control)?;
        let length = found.lengths().next().map_or(0, |(length, _)| length);
        Ok((start.elapsed(), length))
    };
    let (least, length) = (0..3).map(|_| run().expect("the table is valid")).min().expect("there are runs");
    println!("{} {length}", least.as_secs_f64());
}

fn main() {
    let [_, file, rows, kind] = &std::env::args().collect::<Vec<_>>()[..] else { panic!("usage: FILE ROWS TYPE") };
    let (cells, rows) = (std::fs::read(file).expect("the file is there"), rows.parse().expect("ROWS is a number"));
    match kind.as_str() {
        "integer" => time(&cells, rows, i32::from, |name, cells| {
            Column::from_integers(name, cells.iter().map(|&cell| Some(cell.into())))
        }),
        "double" => time(&cells, rows, f64::from, |name, cells| Column::from_doubles(name, cells.iter().copied())),
        "factor" => time(&cells, rows, u32::from, |name, cells| {
            Column::from_codes(name, cells.iter().map(|&cell| Some(cell as usize)), &LABELS.map(Some), false)
        }),
        "character" => time(
            &cells,
            rows,
            |cell| Some(LABELS[usize::from(cell)]),
            |name, cells| Column::from_labels(name, cells.iter().copied()),
        ),
        _ => panic!("no type is called {kind}"),
    }
}
