//! The command line's `cuts` and `convert`, and its flags for reading.

#![cfg(feature = "cli")]

use crate::common::command::piped;

/// What the command prints for a table on its standard input: its output, or its complaint.
fn run(arguments: &[&str], input: &str) -> Result<String, String> {
    piped(input, [arguments, &["-"]].concat()).result()
}

const TABLE: &str = "leaf size;n;d\n0,5;1;p\n1,5;2;q\n";

#[test]
fn cuts_are_shown_and_given_to_another_table() {
    assert_eq!(run(&["cuts", "--csv"], TABLE).unwrap(), "attribute,cut\nleaf size,1\n");
    let json: serde_json::Value = serde_json::from_str(&run(&["cuts", "--json"], TABLE).unwrap()).unwrap();
    assert_eq!(json["cuts"][0]["cut"], 1.0);
    let cuts = run(&["cuts", "--as-option", "--discretize", "width", "--bins", "2"], TABLE).unwrap();
    assert_eq!(cuts, "leaf size=1,n=1.5\n");
    let converted = run(&["convert", "--cuts", &cuts, "--intervals"], "leaf size,n,d\n7,1,p\n");
    assert_eq!(converted.unwrap(), "leaf size,n,d\n\"(1, inf)\",\"(-inf, 1.5]\",p\n");
}

#[test]
fn convert_writes_a_projection_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reduct.tsv");
    assert_eq!(run(&["convert", "--attributes", "n", "--output", path.to_str().unwrap()], TABLE).unwrap(), "");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "n\td\n1\tp\n2\tq\n");
}

#[test]
fn the_flag_that_a_message_names_resolves_it() {
    let text = "1 2\n3 4\n";
    assert!(
        run(&["convert"], text)
            .unwrap_err()
            .contains("standard input: line 1: `1, 2` looks like a row of data; set `header`")
    );
    assert_eq!(run(&["convert", "--header", "false", "--separator", "space"], text).unwrap(), "a1,a2\n1,2\n3,4\n");
    assert!(run(&["convert", "--separator", "dash"], text).unwrap_err().contains("`separator` cannot be `dash`"));
}
