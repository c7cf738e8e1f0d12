//! Replacing a file in one step.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

const SUFFIX: &str = ".chuhe-tmp";
const RANDOM_LEN: usize = 6;

/// Replaces a file in one step: a kill, a power cut or a full disk leaves the old contents whole.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Left to itself, `tempfile` would make a file that only its owner can read.
    let mut temporary = tempfile::Builder::new()
        .prefix(&hidden_name(path, "."))
        .rand_bytes(RANDOM_LEN)
        .suffix(SUFFIX)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        // Not every file system has permissions.
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    let mut file = BufWriter::new(temporary.as_file_mut());
    write(&mut file)?;
    file.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    temporary.persist(path)?;
    sync_folder_of(path);
    Ok(())
}

/// Removes the temporary files of runs that were killed while they replaced `path`.
pub(super) fn remove_leftovers(path: &Path) {
    let prefix = hidden_name(path, ".");
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes());
        let random = rest.and_then(|rest| rest.strip_suffix(SUFFIX.as_bytes()));
        if random.is_some_and(|random| random.len() == RANDOM_LEN) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes a new name last through a power cut. Windows and some network file systems cannot.
pub(super) fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A dot, the file's name, and `ending`.
pub(super) fn hidden_name(path: &Path, ending: &str) -> OsString {
    [".".as_ref(), path.file_name().unwrap_or_default(), ending.as_ref()].into_iter().collect()
}
