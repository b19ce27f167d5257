//! `driver FILE ROWS CELLS VERB [OPTION=VALUE]...`, in Rust. run.py says what a driver does.

use std::hint::black_box;
use std::time::Instant;

use reducta::learn::{Model, ModelConfig};
use reducta::options::Options;
use reducta::table::{Column, Columns};
use reducta::{Control, Result, Table};

fn columns<T>(cells: &[T], rows: usize, column: impl Fn(&str, &[T]) -> Result<Column>) -> Result<Columns> {
    let column = |(cells, number): (&[T], usize)| column(&format!("a{number}"), cells);
    Columns::new(cells.chunks(rows).zip(1..).map(column).collect::<Result<Vec<_>>>()?)
}

fn run(verb: &str, columns: Columns, options: &Options, model: Option<&Model>) -> Result<()> {
    let control = &options.control(&[if model.is_some() { "model-predict" } else { verb }])?;
    if let Some(model) = model {
        return Ok(drop(black_box(model.predict(&columns, options.details()?, control)?.into_frame())));
    }
    let table = Table::new(columns, &Default::default(), control)?;
    black_box(match verb {
        "describe" => table.describe(control)?,
        "core" => table.core(&options.test_config(&table)?, control)?.frame(),
        "reducts" => table.reducts(&options.reducts_config(&table)?, control)?.info(),
        "dynamic" => table.dynamic(&options.dynamic_config(&table)?, control)?.frame(),
        "regions" => table.regions(&options.regions_config(&table)?, control)?.info(),
        "hierarchy" => table.hierarchy(&options.hierarchy_config(&table)?, control)?.info(),
        "rules" => options.find_rules(&table)?.frame(),
        "tree" => {
            let tree = table.tree(&options.tree_config()?, control)?;
            black_box((tree.branch_frame(), tree.count_frame(), tree.node_frame())).2
        }
        "count" => table.tree_family(&options.family_config()?, control)?.info(),
        "front" => table.tree_front(options.axes()?, &options.tree_config()?, control)?.info(),
        "bounds" => table.bounds(&options.bounds_config()?, control)?.frame(),
        "proof" => table.proof(options.proof_depth()?, &options.bounds_config()?, control)?.frame(),
        "fit" => table.fit(&options.model_config()?, control)?.info(),
        _ => options.validate(&table)?.0,
    });
    Ok(())
}

fn time(verb: &str, options: &Options, columns: &dyn Fn() -> Result<Columns>) -> Result<()> {
    let (config, control) = (ModelConfig { max_rules: Some(20), ..ModelConfig::default() }, Control::default());
    let fit = || Table::new(columns()?, &Default::default(), &control)?.fit(&config, &control);
    let (model, begun) = ((verb == "predict").then(fit).transpose()?, Instant::now());
    for _ in (0..5).take_while(|_| begun.elapsed().as_secs() == 0) {
        let start = Instant::now();
        run(verb, columns()?, options, model.as_ref())?;
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let words: Vec<_> = std::env::args().collect();
    let [_, file, rows, kind, verb, settings @ ..] = &words[..] else { Err("too few words")? };
    let (rows, mut options, control) = (rows.parse()?, Options::default(), Control::default());
    settings.iter().filter_map(|each| each.split_once('=')).try_for_each(|(name, value)| options.set(name, value))?;
    if kind == "problem" {
        return Ok(time(verb, &options, &|| options.problem(file, &control)?.columns(&control))?);
    }
    if kind == "csv" {
        let model = (verb == "predict").then(|| Model::load(format!("{file}.json"))).transpose()?;
        let columns = reducta::read::columns(file, &Default::default(), &Control { threads: 1, ..control })?;
        return Ok(run(verb, columns, &options, model.as_ref())?);
    }
    let cells: Vec<_> = std::fs::read(file)?.as_chunks().0.iter().copied().map(i32::from_ne_bytes).collect();
    let texts: Vec<_> = (0..=cells.iter().copied().max().unwrap_or(0)).map(|value| format!("v{value}")).collect();
    let labels: Vec<_> = texts.iter().map(|text| Some(text.as_str())).collect();
    let integers = |name: &str, cells: &[i32]| Column::from_integers(name, cells.iter().map(|&c| Some(c.into())));
    let doubles = |name: &str, cells: &[f64]| Column::from_doubles(name, cells.iter().copied());
    let codes =
        |name: &str, cells: &[i32]| Column::from_codes(name, cells.iter().map(|&c| Some(c as usize)), &labels, false);
    let text = |name: &str, cells: &[Option<&str>]| Column::from_labels(name, cells.iter().copied());
    Ok(match kind.as_str() {
        "integers" => time(verb, &options, &|| columns(&cells, rows, integers)),
        "codes" => time(verb, &options, &|| columns(&cells, rows, codes)),
        "doubles" => {
            let cells: Vec<_> = cells.iter().copied().map(f64::from).collect();
            time(verb, &options, &|| columns(&cells, rows, doubles))
        }
        _ => {
            let cells: Vec<_> = cells.iter().map(|&cell| labels[cell as usize]).collect();
            time(verb, &options, &|| columns(&cells, rows, text))
        }
    }?)
}
