//! Malformed text, options that do not apply, sizes past the limits, and calls that are stopped.

use std::assert_matches;
use std::time::Duration;

use reducta::control::Stop;
use reducta::{Control, Error};

use crate::common::Plain;
use crate::{table, try_problem};

const GATE: &str = "circuit:INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)";

fn refusal(text: &str, options: &[&str]) -> Error {
    try_problem(text, options).and_then(|problem| problem.table(&Control::default())).unwrap_err()
}

#[test]
fn malformed_text_is_refused_with_its_position() {
    let cases = [
        ("circuit:INPUT(a\n", "line 1, column 8: expected `,` or `)`"),
        (
            "circuit:INPUT(a)\r\nOUTPUT(g)\r\n  g = NAD(a, a)",
            "line 3, column 7: `NAD` is not a function; did you mean `NAND`",
        ),
        ("circuit:INPUT(é)\nOUTPUT(g)\ng = AND(é, b)", "line 3, column 12: `b` is neither"),
        ("circuit:INPUT(a)\nOUTPUT(g)\ng = NOT(h)\nh = NOT(g)", "line 3, column 1: `g` feeds itself"),
        ("circuit:INPUT(a)\nOUTPUT(a)\na = NOT(a)", "line 3, column 1: `a` is also defined on line 1"),
        ("circuit:INPUT(a)\nOUTPUT(g)\ng = DFF(a)", "flip-flop"),
        ("circuit:INPUT(a)\nOUTPUT(g)\ng = NOT(a, a)", "one input, not 2"),
        ("circuit:INPUT(a)\nOUTPUT(g)\ng = LUT 0x4 (a)", "more than the 2 bits"),
        ("circuit:INPUT(a)\n", "no `OUTPUT`"),
        ("source:start A\nA 0 A\nA 0 B\naccept B", "line 3, column 3: `0` leads from `A` to two nodes"),
        ("source:start A\nA 01 A", "line 2, column 3: `01` is not one letter"),
        ("source:start A\nA 0 A", "no words"),
        ("linear:x - y, x * y", "line 1, column 10: expected the end of the line"),
        ("linear:x +", "line 1, column 4: expected a number or a variable"),
        ("linear:x / 0", "line 1, column 5: a division by zero"),
        ("linear:1e999x", "exponent"),
        ("post-office:0 0, 1", "line 1, column 6: 1 coordinates, but the first point has 2"),
        ("program:input x\nz = x + w\noutput a", "line 2, column 9: `w` may be read before"),
        ("program:input x\na: sign x: a, b, b\nb: output 1", "line 2, column 12: `a` is not further down"),
        ("program:input x\nsign x: a, a\na: output 1", "line 2, column 13: expected `,` and the label for a positive"),
        ("program:input x\nx = x * x\n", "line 2, column 7: expected `+` or `-`"),
        ("program:input x\nx = 1\n", "line 2, column 1: the program ends without"),
        #[cfg(feature = "regex")]
        ("words:01(0|1", "line 1, column 3: unclosed group"),
        #[cfg(feature = "regex")]
        ("words:0.*", "list the alphabet"),
    ];
    for (text, words) in cases {
        let error = refusal(text, &[]);
        assert_matches!(&error, Error::Data(message) if message.contains(words), "{text}: {error}");
    }
}

#[test]
fn no_damage_to_a_text_makes_a_panic() {
    let texts = [
        "circuit:INPUT(a, b)\nOUTPUT(g)\nh = LUT 0x6 (a, b)\nk = VDD\ng = AND(h, k)",
        "program:input x, y\nu = 1\nd = x - u\nsign d: a, b, c\na: goto b, c\nb: output é\nc: fail",
        "source:start A\naccept A, B\nA 0 A\nA é B",
        "linear:2x - y/3 + 1.5e-1, é",
        "post-office:a = 0 1/2, -3 .5",
        "words:(é|1)*0{1,2}$",
    ];
    let (mut rng, mut built) = (fastrand::Rng::with_seed(0), 0);
    for (kind, argument) in texts.iter().cycle().take(3000).map(|text| text.split_once(':').unwrap()) {
        let mut letters: Vec<char> = argument.chars().collect();
        let (from, to) = (rng.usize(..letters.len()), rng.usize(..letters.len()));
        letters[to] = if rng.bool() { ' ' } else { letters[from] };
        let options: &[_] = if ["source", "words"].contains(&kind) { &["word-length=2"] } else { &[] };
        let problem = try_problem(&format!("{kind}:{}", String::from_iter(letters)), options);
        built += usize::from(problem.and_then(|problem| problem.table(&Control::default())).is_ok());
    }
    assert!((300..2700).contains(&built), "{built}");
}

#[test]
fn a_file_may_have_a_byte_order_mark_any_line_ends_and_any_bytes_in_comments() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let problem = format!("circuit:{}", path.display());
    std::fs::write(&path, b"\xef\xbb\xbfinput(a) # caf\xe9\r\nINPUT( b )\r\tOUTPUT(g)\n\ng=and(a,b)").unwrap();
    assert_eq!(table(&problem, &[]).rows(), 4);
    std::fs::write(&path, b"INPUT(caf\xe9)").unwrap();
    assert!(
        refusal(&problem, &[])
            .to_string()
            .starts_with(&format!("{}: line 1, column 7: the text is not", path.display()))
    );
    assert_matches!(refusal("circuit:no such file", &[]), Error::Io { .. });
}

#[test]
fn options_that_do_not_fit_are_refused() {
    let cases = [
        (GATE, "faults=g:c/0", "did you mean `g:a`"),
        (GATE, "faults=g:a/0 g:a/1", "both 0 and 1"),
        (GATE, "faults=al", "`single`, `all`"),
        (GATE, "patterns=011", "each of the 2 inputs"),
        (GATE, "pattern-seed=1", "`random-patterns`"),
        (GATE, "word-length=3", "not for `circuit`"),
        ("sorting:3", "faults=all", "not for `sorting`"),
        ("source:start A\naccept A", "detect=false", "needs a `word-length`"),
    ];
    for (text, option, words) in cases {
        let error = refusal(text, &[option]);
        assert_matches!(&error, Error::Option(message) if message.contains(words), "{option}: {error}");
    }
}

#[test]
fn a_size_past_what_can_be_built_is_refused_with_the_estimate() {
    let inputs: Vec<_> = (0..30).map(|input| input.to_string()).collect();
    let wide = format!("circuit:INPUT({0})\nOUTPUT(g)\ng = OR({0})", inputs.join(", "));
    let cases: [(&str, &[&str], &str); 9] = [
        (&wide, &[], "1.1e9 patterns"),
        (&wide, &["faults=all", "random-patterns=5"], "2.1e14 tuples"),
        ("source:start A\naccept A\nA 0 A\nA 1 A", &["word-length=40"], "1.1e12 rows"),
        ("salesman:6", &[], "an estimated"),
        ("salesman:20", &[], "linear attributes"),
        ("knapsack:6", &[], "an estimated"),
        ("stones:99999999999", &[], "over 1e308"),
        ("partition:10", &[], "an estimated"),
        ("assignment:4", &[], "an estimated"),
    ];
    for (text, options, words) in cases {
        let error = refusal(text, options);
        assert_matches!(&error, Error::TooLarge(message) if message.contains(words), "{text}: {error}");
    }
    let table = Plain::random(&mut fastrand::Rng::with_seed(0), 50, 40, 2, 2).table();
    assert!(
        matches!(table.system(&Control::default()), Err(Error::TooLarge(message)) if message.contains("1.1e12 sets"))
    );
}

#[test]
fn the_estimate_of_the_cells_is_near_their_number() {
    for text in ["stones:4", "partition:5", "assignment:3"] {
        let scarce = Control { memory_limit: Some(500_000), ..Control::default() };
        let message = try_problem(text, &[]).unwrap().table(&scarce).unwrap_err().to_string();
        let estimate: f64 = message.split(' ').find_map(|word| word.parse().ok()).expect(&message);
        assert!((0.5..2.0).contains(&(estimate / table(text, &[]).rows() as f64)), "{text}: {message}");
    }
}

#[test]
fn a_limit_stops_a_table_and_makes_a_system_partial() {
    let stopped = Control { time_limit: Some(Duration::ZERO), ..Control::default() };
    for (text, options) in [(GATE, &["faults=all"][..]), ("stones:4", &[])] {
        let problem = try_problem(text, options).unwrap();
        assert!(problem.table(&Control { memory_limit: Some(100), ..Control::default() }).is_err());
    }
    assert_matches!(try_problem("stones:4", &[]).unwrap().table(&stopped), Err(Error::Stopped(Stop::Time)));
    let (table, token) = (
        Plain::random(&mut fastrand::Rng::with_seed(0), 200, 20, 2, 2).table(),
        reducta::control::CancelToken::default(),
    );
    let watcher = token.clone();
    let progress: reducta::control::ProgressCallback = std::sync::Arc::new(move |progress| {
        if progress.phase == "visiting irredundant sets" && progress.found > 0 {
            watcher.cancel();
        }
        std::ops::ControlFlow::Continue(())
    });
    let system =
        table.system(&Control { cancel: Some(token), progress: Some(progress), ..Control::default() }).unwrap();
    assert!(system.ending.stop == Some(Stop::Cancelled) && !system.irredundant.is_empty());
}
