//! Trees as SVG, as DOT and as shapes.

use std::assert_matches;

use reducta::frame::Series;
use reducta::problems::Problem;
use reducta::render::{Format, Render};
use reducta::table::Column;
use reducta::trees::{Method, Queries, Splits, Tree, TreeConfig};
use reducta::{Control, Error, Table};

use crate::common::Plain;

fn greedy(table: &Table, config: &TreeConfig) -> Tree {
    table.tree(config, &Control::default()).unwrap()
}

/// Each text of the layout, with the corners of its room. All must lie on the page.
fn texts(tree: &Tree) -> Vec<(String, [f64; 4])> {
    let layout = tree.layout().unwrap();
    let Some(Series::Frames(shapes)) = layout.column("shapes") else { panic!() };
    let real = |frame: &reducta::Frame, name, row: usize| match frame.column(name) {
        Some(Series::Reals(cells)) => cells[row],
        _ => panic!("{name}"),
    };
    let [width, height, font] = ["width", "height", "font_size"].map(|name| real(&layout, name, 0));
    let text = |row| {
        let [x0, y0, x1, y1] = ["x0", "y0", "x1", "y1"].map(|name| real(&shapes[0], name, row));
        let text = shapes[0].column("text").unwrap().texts_at(row).next();
        assert!(0.0 <= x0 && x0 <= x1 && x1 <= width && font / 2.0 <= y0 && y0 <= y1 && y1 + font / 2.0 <= height);
        text.map(|text| (text.to_owned(), [x0, y0 - font / 2.0, x1, y1 + font / 2.0]))
    };
    (0..shapes[0].rows()).filter_map(text).collect()
}

#[test]
fn no_two_texts_overlap_and_every_branch_is_named() {
    for seed in 0..60 {
        let queries = [Queries::Attributes, Queries::Both, Queries::Proper][seed as usize % 3];
        let splits = if seed % 6 == 0 { Splits::Binary } else { Splits::Multiway };
        let tree = greedy(&Plain::small(seed, 14, 5).table(), &TreeConfig { queries, splits, ..Default::default() });
        let texts = texts(&tree);
        for (index, (text, a)) in texts.iter().enumerate() {
            for (other, b) in &texts[..index] {
                assert!(a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1], "{seed}: {text} and {other}");
            }
        }
        let branches = tree.branch_frame().rows();
        assert!(texts.iter().filter(|(text, _)| text.contains('=') || text == "confirmed").count() >= branches);
        assert_eq!(tree.render(Format::Svg).unwrap().matches("<text ").count(), texts.len());
        assert_eq!(tree.render(Format::Dot).unwrap().matches(" -> ").count(), branches);
    }
}

#[test]
fn a_leaf_shows_its_class_counts_with_the_largest_first() {
    let tree = greedy(&Plain::parse("0:7 0:8 0:8 1:9").table(), &TreeConfig::default());
    let words: Vec<_> = texts(&tree).into_iter().map(|(text, _)| text).collect();
    assert_eq!(words[..7], ["8", "8: 2, 7: 1", "9", "1 row", "a0", "= 0", "= 1"]);
    assert!(tree.render(Format::Dot).unwrap().contains(r#"1 [label="8\n8: 2, 7: 1""#));
}

#[test]
fn a_shared_subtree_is_drawn_once_and_then_named() {
    let config = TreeConfig { method: Method::Optimal, ..Default::default() };
    let tree = "sorting:5".parse::<Problem>().unwrap().tree(&config, &Control::default()).unwrap();
    let parity = Plain::parse("000:0 001:1 010:1 011:0 100:1 101:0 110:0 111:1").table();
    let shared = greedy(&parity, &TreeConfig { queries: Queries::Hypotheses, ..config });
    let mut references = 0;
    for tree in [tree, shared] {
        let texts = texts(&tree);
        for name in texts.iter().filter_map(|(text, _)| text.strip_prefix("see ")) {
            assert_eq!(texts.iter().filter(|(text, _)| text == name).count(), 1, "{name}");
            references += 1;
        }
    }
    assert!(references > 0);
}

#[test]
fn markup_in_a_name_or_a_label_stays_text() {
    let columns = [
        Column::from_labels("</text>&amp;", ["\\N\\", "\u{1b}\u{ffff}"].map(Some)),
        Column::from_labels("d", ["\"]; 9 [", &"é".repeat(9000)].map(Some)),
    ];
    let tree = greedy(&Table::from_columns(columns.map(Result::unwrap)).unwrap(), &TreeConfig::default());
    let (svg, dot) = (tree.render(Format::Svg).unwrap(), tree.render(Format::Dot).unwrap());
    assert!(svg.contains(">&lt;/text&gt;&amp;amp;<") && svg.contains(r">= \u{1b}\u{ffff}<"));
    assert!(dot.contains(r#"[label="= \\N\\"]"#) && dot.contains(r#"[label="\"]; 9 [\n"#));
    assert!(dot.split("\" + \"").all(|piece| piece.len() < 16_000));
}

#[test]
fn a_picture_that_nobody_could_look_at_is_refused() {
    let column = |name| Column::from_integers(name, (0..260_000).map(|n: i32| Some(n.into()))).unwrap();
    let tree = greedy(&Table::from_columns([column("a"), column("d")]).unwrap(), &TreeConfig::default());
    assert_matches!(tree.render(Format::Svg), Err(Error::TooLarge(_)));
    assert!(tree.info().render(Format::Svg).unwrap_err().to_string().contains("only a tree"));
}
