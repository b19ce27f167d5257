//! Prints the shortest reducts of a table: `cargo run --release --example shortest examples/data/zoo.csv`

use reducta::reducts::{Method, ReductsConfig};
use reducta::{Control, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: shortest FILE")?;
    let control = Control::default();
    let table = read::table(path, &Default::default(), &Default::default(), &control)?;
    let config = ReductsConfig { method: Method::AllShortest, ..Default::default() };
    for reduct in table.reducts(&config, &control)?.iter() {
        println!("{}", reduct.names().collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
