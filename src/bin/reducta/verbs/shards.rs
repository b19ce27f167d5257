//! Printing one shard of a search, and the verb that merges the files of all.

use std::path::PathBuf;

use clap::{Arg, value_parser};
use reducta::control::Stop;
use reducta::reducts::Reducts;
use reducta::reducts::dynamic::Dynamic;
use reducta::reducts::shards::{self, Shard};
use reducta::render::Format;
use reducta::{Error, Result};

use super::{Input, Verb};
use crate::job::Job;

pub const VERBS: &[Verb] = &[Verb {
    name: "merge",
    about: "Put together the files of `reducts --shard` or `dynamic --shard`",
    calls: &["merge"],
    input: Input::None,
    arguments: |command| {
        let files = Arg::new("SHARD").value_parser(value_parser!(PathBuf)).num_args(1..).required(true);
        command.arg(files.help("The file of each shard, in any order"))
    },
    run: merge,
}];

impl Job<'_> {
    /// The shard that is asked for, if any.
    pub fn shard(&self) -> Result<Option<Shard>> {
        match self.options.shard()? {
            Some(_) if self.format != Format::Text => {
                Err(Error::Option(format!("a shard has its own format: give `--{}` to `merge`", self.format.name())))
            }
            shard => Ok(shard),
        }
    }

    pub fn print_shard(&self, text: &str) -> Result<Option<Stop>> {
        self.write(|out| out.write_all(text.as_bytes())).map(|()| None)
    }
}

fn merge(job: &Job) -> Result<Option<Stop>> {
    let read = |path: &PathBuf| {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).map_err(|source| Error::Io { path: name.clone(), source })?;
        Ok((shards::Job::of(&text).map_err(|error| Error::Data(format!("{name}: {error}")))?, text))
    };
    let paths = job.matches.get_many::<PathBuf>("SHARD").expect("it is required");
    let (kinds, texts): (Vec<_>, Vec<_>) = paths.map(read).collect::<Result<_>>()?;
    match kinds[0] {
        shards::Job::Reducts => job.print(&Reducts::merge(&texts, &job.control)?),
        shards::Job::Dynamic => job.print(&Dynamic::merge(&texts, &job.control)?),
    }
    .map(|()| None)
}
