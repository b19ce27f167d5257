//! Saved models. `saved` holds a file of each kind in format 1, which every later version must read.

use reducta::choice::Choice;
use reducta::learn::{Model, ModelKind};
use reducta::render::{Format, Render};
use reducta::table::Row;
use reducta::{Control, read};

use crate::common::Plain;
use crate::{EVERYTHING, fit, kind, predict};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/saved");

fn file(kind: ModelKind) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{}.json", kind.name())).unwrap()
}

fn refusal(text: &str) -> String {
    Model::from_bytes(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_files_of_format_1_still_give_each_training_row_its_decision() {
    let table =
        read::table(format!("{FOLDER}/parts.csv"), &Default::default(), &Default::default(), &Control::default())
            .unwrap();
    for &each in ModelKind::ALL {
        let model = Model::load(format!("{FOLDER}/{}.json", each.name())).unwrap();
        let answers = predict(&model, table.columns());
        assert_eq!(model.config().kind, each);
        for row in Row::all(table.rows()) {
            assert_eq!(
                answers.predictions().label(row),
                table.schema().decisions.label(table.decisions_of(row)[0]),
                "{each:?}"
            );
        }
    }
}

#[test]
fn a_loaded_model_says_exactly_the_same() {
    for (seed, &each) in (0..70).zip(ModelKind::ALL.iter().cycle()) {
        let plain = Plain::small(seed, 50, 4).with_missing(seed, 7);
        let new =
            Plain::random(&mut fastrand::Rng::with_seed(seed), 300, plain.width, 6, 1).with_missing(seed, 7).columns();
        let model = fit(&plain.table(), &kind(each));
        let loaded = Model::from_bytes(&model.to_bytes()).unwrap();
        assert_eq!(predict(&loaded, &new).frame(), predict(&model, &new).frame(), "{each:?}, seed {seed}");
        assert_eq!(loaded.render(Format::Text).unwrap(), model.render(Format::Text).unwrap());
    }
}

#[test]
fn truncated_edited_and_newer_files_are_errors_but_indented_ones_load() {
    let text = file(ModelKind::WeightedRules);
    assert!((0..text.trim_end().len()).all(|end| refusal(&text[..end]).contains("damaged")));
    for (old, new) in [("\"weights\":[", "\"weights\":[1"), ("holds", "hold s"), ("\"checksum\":", "\"checksum\":0")] {
        assert!(refusal(&text.replacen(old, new, 1)).contains("damaged"), "{new}");
    }
    assert!(refusal(&text.replace("holds", "folds")).contains("edited"));
    assert!(refusal(&text.replace("\"version\":1", "\"version\":2")).contains("upgrade"));
    let indented = format!("{:#}", serde_json::from_str::<serde_json::Value>(&text).unwrap()).replace('\n', "\r\n");
    assert_eq!(
        Model::from_bytes(indented.as_bytes()).unwrap().size(),
        Model::from_bytes(text.as_bytes()).unwrap().size()
    );
}

#[test]
fn a_forged_file_is_refused_or_safe() {
    let rows = read::columns(format!("{FOLDER}/parts.csv"), &Default::default(), &Control::default()).unwrap();
    let (mut rng, mut loaded) = (fastrand::Rng::with_seed(0), 0);
    for &each in ModelKind::ALL {
        let text = file(each);
        let sealed = &text[..text.rfind(',').unwrap()];
        for (at, _) in sealed.match_indices(|c: char| c.is_ascii_digit()) {
            let forged =
                [&sealed[..at], rng.choice(["0", "1", "2", "9", "4294967295"]).unwrap(), &sealed[at + 1..]].concat();
            let forged = format!("{forged},\"checksum\":{}}}}}", crc32fast::hash(forged.as_bytes()));
            if let Ok(model) = Model::from_bytes(forged.as_bytes()) {
                assert_eq!(model.predict(&rows, EVERYTHING, &Control::default()).unwrap().frame().rows(), rows.rows());
                loaded += usize::from(model.render(Format::Text).is_ok());
            }
        }
    }
    assert!(loaded > 100);
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let (folder, model) = (tempfile::tempdir().unwrap(), Model::from_bytes(file(ModelKind::Tree).as_bytes()).unwrap());
    let path = folder.path().join("model.json");
    std::fs::write(&path, "old").unwrap();
    let old = std::fs::File::open(&path).unwrap();
    model.save(&path).unwrap();
    assert_eq!(
        (std::io::read_to_string(old).unwrap(), std::fs::read(&path).unwrap()),
        ("old".to_owned(), model.to_bytes())
    );
    assert!(model.save(folder.path().join("absent/model.json")).unwrap_err().to_string().contains("absent"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
