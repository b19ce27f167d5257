//! The `rules` verb.

#![cfg(feature = "cli")]

use crate::common::command::on_file;

/// The exit status, and all that was printed.
fn run(words: &str) -> (i32, String) {
    let table = "sky,wind,play\nsun,calm,yes\nsun,gale,no\nrain,calm,no\nrain,gale,no\n";
    let ran = on_file(table, format!("rules FILE {words}").split_whitespace());
    (ran.status, ran.output + &ran.complaint)
}

#[test]
fn the_verb_finds_filters_and_prints_rules() {
    let cases = [
        ("", 0, "IF sky = sun AND wind = calm THEN play = yes"),
        (
            "--method shortest --json",
            0,
            r#"{"conditions":[{"attribute":"sky","op":"=","value":"rain"}],"decision":"no""#,
        ),
        ("--method reduct --attributes sky,wind", 0, "4 rules (reduct)"),
        ("--method tree --sort lift --top 1 --csv", 0, "certain\nsky = sun AND wind = calm,yes,2,1,1,1,1,4,true\n"),
        ("--method optimal --cost length --count --row 4 --json", 0, r#"[{"row":4,"length":1,"support":2,"count":2}]"#),
        ("--method greedy --inhibitory --concludes no", 0, "THEN play != no"),
        ("--method irreducible --max-count 1", 3, "partial: stopped by the count limit"),
        ("--method reduct --attributes skye", 1, "did you mean `sky`?"),
    ];
    for (words, status, wanted) in cases {
        let (code, printed) = run(words);
        assert!(code == status && printed.contains(wanted), "{words}: {code} {printed}");
    }
}
