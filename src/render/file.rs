//! Replacing a file in one step, so that a failure or a crash leaves the old one as it was.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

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
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut new =
        tempfile::Builder::new().prefix(".reducta").make_in(folder, |path| File::create_new(path)).map_err(failed)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions()).map_err(failed)?;
    }
    write(new.as_file_mut())?;
    new.as_file().sync_data().map_err(failed)?;
    new.persist(&target).map(drop).map_err(|refusal| failed(refusal.error))
}
