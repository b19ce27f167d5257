//! Running the command line.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_reducta");

/// How a run ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub output: String,
    pub complaint: String,
}

impl Ran {
    /// Runs a command to its end, with this standard input.
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A run that refuses its flags may be gone before it reads anything.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let (done, text) = (child.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        Self { status: done.status.code().unwrap(), output: text(done.stdout), complaint: text(done.stderr) }
    }

    /// The output of a complete run, or else the complaint.
    pub fn result(self) -> Result<String, String> {
        if self.status == 0 { Ok(self.output) } else { Err(self.complaint) }
    }

    /// The same for a run with `--json`.
    pub fn json(self) -> Result<serde_json::Value, String> {
        self.result().map(|output| serde_json::from_str(&output).unwrap())
    }
}

/// A run with this standard input.
pub fn piped<'a>(input: &str, words: impl IntoIterator<Item = &'a str>) -> Ran {
    Ran::of(Command::new(PROGRAM).args(words), input)
}

/// A run in a folder.
pub fn within<'a>(folder: impl AsRef<Path>, words: impl IntoIterator<Item = &'a str>) -> Ran {
    Ran::of(Command::new(PROGRAM).current_dir(folder).args(words), "")
}

/// A run beside a file named `FILE` that holds the table.
pub fn on_file<'a>(table: &str, words: impl IntoIterator<Item = &'a str>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("FILE"), table).unwrap();
    within(&folder, words)
}
