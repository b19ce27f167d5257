//! Replacing a file in one step, so that a failure or a crash leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Has `write` fill a new file beside `path`, which then takes its place and its permissions. A link is followed, and
/// a device or a pipe is written to directly.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |source| Error::Io { path: path.display().to_string(), source };
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // Renaming would also replace a file that may not be written to.
        let mut file = File::options().write(true).open(path).map_err(failed)?;
        if !old.is_file() {
            return write(&mut file);
        }
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (temporary, mut new) = create_beside(&target).map_err(failed)?;
    let fill = || {
        old.map_or(Ok(()), |old| new.set_permissions(old.permissions())).map_err(failed)?;
        write(&mut new)?;
        new.sync_data().map_err(failed)
    };
    let filled = fill();
    drop(new);
    filled.and_then(|()| fs::rename(&temporary, &target).map_err(failed)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

/// A new file in the folder of `target`. The `tempfile` crate would leave an allocation in the host's thread.
fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0;
    loop {
        let path = target.with_file_name(format!(".reducta-{}-{attempt}", std::process::id()));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && attempt < 10_000 => attempt += 1,
            created => return created.map(|file| (path, file)),
        }
    }
}
