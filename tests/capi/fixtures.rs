//! Runs tests/fixtures/cases.txt through the Rust API.

use reducta::choice::Choice;
use reducta::frame::{NO_INTEGER, Series};
use reducta::learn::Model;
use reducta::options::Options;
use reducta::render::{Format, Render};
use reducta::rules::Rules;
use reducta::table::{Column, Columns};
use reducta::trees::Tree;
use reducta::{Control, Frame, Result, Table, read};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[derive(Default)]
struct Case {
    columns: Vec<Column>,
    file: Option<String>,
    rules: Option<Rules>,
    tree: Option<Tree>,
    model: Option<Model>,
    /// Where the fields of the last result are looked for.
    fields: Vec<Frame>,
}

fn column(kind: &str, name: &str, cells: &[&str]) -> Result<Column> {
    let known = cells.iter().map(|&cell| (cell != "?").then_some(cell));
    match kind {
        "int32" | "int64" => Column::from_integers(name, known.map(|cell| cell.map(|cell| cell.parse().unwrap()))),
        "double" => Column::from_doubles(name, known.map(|cell| cell.map_or(f64::NAN, |cell| cell.parse().unwrap()))),
        "text" => Column::from_labels(name, known),
        _ => {
            let labels: Vec<_> = known.collect();
            Column::from_codes(name, (0..cells.len()).map(Some), &labels, false)
        }
    }
}

fn cells(frame: &Frame, field: &str) -> Option<Vec<String>> {
    let (name, inner) = field.split_once('.').unwrap_or((field, ""));
    let series = frame.column(name)?;
    let cell = |row: usize| match series {
        Series::Integers(cells) => (cells[row] != NO_INTEGER).then(|| cells[row].to_string()),
        Series::Reals(cells) => {
            (!cells[row].is_nan()).then(|| format!("{:.5e}", cells[row]).parse::<f64>().unwrap().to_string())
        }
        Series::Flags(cells) => Some(cells[row].to_string()),
        Series::Counts(cells) => Some(cells[row].to_string()),
        Series::Lists { .. } => Some(format!("{{{}}}", series.texts_at(row).collect::<Vec<_>>().join(","))),
        _ => series.texts_at(row).next().map(str::to_owned),
    };
    match series {
        Series::Frames(frames) => cells(&frames[0], inner),
        _ => Some((0..series.len()).map(|row| cell(row).unwrap_or("?".to_owned())).collect()),
    }
}

impl Case {
    fn columns(&self) -> Result<Columns> {
        match &self.file {
            Some(file) => read::columns(format!("{FOLDER}/{file}"), &Default::default(), &Control::default()),
            None => Columns::new(self.columns.clone()),
        }
    }

    fn keep_rules(&mut self, rules: Rules) {
        (self.fields, self.tree, self.model) = (vec![rules.frame(), rules.info()], None, None);
        self.rules = Some(rules);
    }

    fn keep_tree(&mut self, tree: Tree) {
        (self.fields, self.rules, self.model) = (vec![tree.info()], None, None);
        self.tree = Some(tree);
    }

    fn keep_model(&mut self, model: Model) {
        (self.fields, self.rules, self.tree) = (vec![model.info()], None, None);
        self.model = Some(model);
    }

    fn call(&mut self, call: &str, settings: &[&str]) -> Result<()> {
        let mut options = Options::default();
        for (name, value) in settings.iter().map(|setting| setting.split_once('=').unwrap()) {
            options.set(name, value)?;
        }
        let owner = if call == "predict" && self.model.is_some() { "model-predict" } else { call };
        let (roles, control) = (options.extract(&["table"]).table_config()?, options.control(&[owner])?);
        let table = || Table::new(self.columns()?, &roles, &Control::default());
        match (call, &self.rules, &self.tree) {
            ("validate", ..) => self.fields = vec![options.validate(&table()?)?.0],
            ("fit", ..) => self.keep_model(table()?.fit(&options.model_config()?, &control)?),
            ("reload", None, None) => self.keep_model(Model::from_bytes(&self.model.as_ref().unwrap().to_bytes())?),
            ("predict", None, None) => {
                let answers = self.model.as_ref().unwrap().predict(&self.columns()?, options.details()?, &control)?;
                self.fields = vec![answers.frame()];
            }
            ("core", ..) => {
                let table = table()?;
                self.fields = vec![table.core(&options.test_config(&table)?, &control)?.frame()];
            }
            ("reducts", ..) => {
                let table = table()?;
                let found = table.reducts(&options.reducts_config(&table)?, &control)?;
                let list = Frame::table().with("reducts", Series::lists(found.iter().map(|reduct| reduct.names())));
                self.fields = vec![list, found.info()];
            }
            ("rules", ..) => self.keep_rules(options.find_rules(&table()?)?),
            ("tree", ..) => self.keep_tree(table()?.tree(&options.tree_config()?, &control)?),
            ("filter", Some(rules), _) => self.keep_rules(rules.filter(&options.rules_filter()?)?),
            ("reload", Some(rules), _) => self.keep_rules(Rules::from_bytes(&rules.to_bytes())?),
            ("reload", _, Some(tree)) => self.keep_tree(Tree::from_bytes(&tree.to_bytes())?),
            ("predict", Some(rules), _) => self.fields = vec![rules.predict(&self.columns()?, &control)?.frame()],
            ("predict", _, Some(tree)) => self.fields = vec![tree.predict(&self.columns()?, &control)?.frame()],
            _ => panic!("there is no step `{call}` here"),
        }
        Ok(())
    }

    /// Runs one step, and says what is wrong with its outcome.
    fn step(&mut self, step: &[&str], before: &[&str]) -> Option<String> {
        match *step {
            ["case", _] => *self = Self::default(),
            ["column", kind, name, ref cells @ ..] => {
                if before[0] != "column" {
                    (self.columns, self.file) = (Vec::new(), None);
                }
                self.columns.push(column(kind, name, cells).unwrap());
            }
            ["file", name] => self.file = Some(name.to_owned()),
            ["fails", _] => {}
            ["expect", field, ref expected @ ..] => {
                let found = self.fields.iter().find_map(|frame| cells(frame, field));
                return found.as_ref().is_none_or(|found| found != expected).then(|| format!("{found:?}"));
            }
            ["shows", format, words] => {
                let format = Format::named(format).unwrap();
                let text = self
                    .rules
                    .as_ref()
                    .map_or_else(|| self.tree.as_ref().unwrap().render(format), |rules| rules.render(format));
                return Some(text.unwrap()).filter(|text| !text.contains(words));
            }
            _ => match (self.call(step[0], &step[1..]), before) {
                (Err(error), ["fails", words]) if error.to_string().contains(words) => {}
                (Err(error), _) => return Some(error.to_string()),
                (Ok(()), _) => return (before[0] == "fails").then(|| "no error".to_owned()),
            },
        }
        None
    }
}

#[test]
fn the_fixtures_hold_in_rust() {
    let text = std::fs::read_to_string(format!("{FOLDER}/cases.txt")).unwrap();
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.map(|(line, number)| (line.replace('~', "\n"), number)).collect();
    let (mut case, mut before, mut failures) = (Case::default(), Vec::new(), Vec::new());
    for (line, number) in &lines {
        let step: Vec<_> = line.split(" | ").collect();
        failures.extend(case.step(&step, &before).map(|found| format!("cases.txt:{number}: `{line}` got {found}")));
        before = step;
    }
    assert!(!lines.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}
