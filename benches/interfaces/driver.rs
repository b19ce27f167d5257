//! `driver FILE ROWS VERB [OPTION=VALUE]...`, in Rust. run.py says what a driver does.

use std::hint::black_box;
use std::time::Instant;

use reducta::learn::{Model, ModelConfig};
use reducta::options::Options;
use reducta::table::{Column, Columns};
use reducta::{Control, Result, Table};

fn columns(cells: &[i32], rows: usize) -> Result<Columns> {
    let column = |(cells, number): (&[i32], usize)| {
        Column::from_integers(&format!("a{number}"), cells.iter().map(|&cell| Some(cell.into())))
    };
    Columns::new(cells.chunks(rows).zip(1..).map(column).collect::<Result<Vec<_>>>()?)
}

fn run(verb: &str, columns: Columns, options: &Options, model: Option<&Model>) -> Result<()> {
    let control = &options.control(&[if model.is_some() { "model-predict" } else { verb }])?;
    if let Some(model) = model {
        return Ok(drop(black_box(model.predict(&columns, options.details()?, control)?.frame())));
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
        "tree" => table.tree(&options.tree_config()?, control)?.node_frame(),
        "bounds" => table.bounds(&options.bounds_config()?, control)?.frame(),
        "fit" => table.fit(&options.model_config()?, control)?.info(),
        _ => options.validate(&table)?.0,
    });
    Ok(())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let [_, file, rows, verb, settings @ ..] = &std::env::args().collect::<Vec<_>>()[..] else { Err("too few words")? };
    let cells: Vec<_> = std::fs::read(file)?.as_chunks().0.iter().copied().map(i32::from_ne_bytes).collect();
    let (rows, mut options, control) = (rows.parse()?, Options::default(), Control::default());
    settings.iter().filter_map(|each| each.split_once('=')).try_for_each(|(name, value)| options.set(name, value))?;
    let config = ModelConfig { max_rules: Some(20), ..ModelConfig::default() };
    let fit = || Table::new(columns(&cells, rows)?, &Default::default(), &control)?.fit(&config, &control);
    let model = (verb == "predict").then(fit).transpose()?;
    for _ in 0..3 {
        let start = Instant::now();
        run(verb, columns(&cells, rows)?, &options, model.as_ref())?;
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
