//! Paths from bytes whose encoding is not known.

use std::path::{Path, PathBuf};

/// The path that `bytes` spell, relative to `folder`.
///
/// A GUI may write UTF-8 or its system's code page, and some bytes are valid in both. A path is
/// too short for a detector, so the file system decides: the reading that names a file wins, then
/// the one whose folder exists.
pub fn resolve(bytes: &[u8], folder: &Path) -> PathBuf {
    let utf8 = str::from_utf8(bytes).ok().map(PathBuf::from);
    let chinese = [encoding_rs::GBK, encoding_rs::BIG5].into_iter().filter_map(|encoding| {
        Some(PathBuf::from(&*encoding.decode_without_bom_handling_and_without_replacement(bytes)?))
    });
    let readings: Vec<_> = utf8
        .into_iter()
        .chain([native(bytes)])
        .chain(chinese)
        .map(|path| folder.join(path))
        .collect();
    let best = (readings.iter().find(|path| path.exists()))
        .or_else(|| readings.iter().find(|path| path.parent().is_some_and(Path::is_dir)));
    best.unwrap_or(&readings[0]).clone()
}

#[cfg(unix)]
fn native(bytes: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;

    std::ffi::OsStr::from_bytes(bytes).into()
}

#[cfg(not(any(unix, windows)))]
fn native(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "a system call")]
fn native(bytes: &[u8]) -> PathBuf {
    use std::os::windows::ffi::OsStringExt;

    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

    // No code page makes more UTF-16 units than it has bytes.
    let mut wide = vec![0; bytes.len()];
    let length = i32::try_from(bytes.len()).unwrap_or(i32::MAX);
    // SAFETY: both buffers hold at least `length` elements, and outlive the call.
    let written = unsafe {
        MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length)
    };
    wide.truncate(written.try_into().unwrap_or(0));
    std::ffi::OsString::from_wide(&wide).into()
}
