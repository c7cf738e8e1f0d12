//! What an engine is made of, so that a run can tell whether it is still the same.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::settings::EngineSpec;

/// The CRC-32 of each file that an engine's options name, under that name.
pub type OptionFiles = BTreeMap<String, u32>;

pub fn of_program(spec: &EngineSpec) -> Option<u32> {
    of_file(&spec.program().ok()?).ok()
}

pub fn of_option_files(spec: &EngineSpec) -> OptionFiles {
    let checksum = |path: &Path| if path.is_dir() { of_folder(path) } else { of_file(path) };
    let files = spec.option_files().into_iter();
    files.filter_map(|(name, path)| Some((name.to_owned(), checksum(&path).ok()?))).collect()
}

/// The name of a file that is not the same in both.
pub fn changed_file<'a>(old: &'a OptionFiles, new: &'a OptionFiles) -> Option<&'a String> {
    old.keys().chain(new.keys()).find(|&name| old.get(name) != new.get(name))
}

fn of_file(path: &Path) -> io::Result<u32> {
    let (mut file, mut crc) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        crc.update(chunk);
        let len = chunk.len();
        file.consume(len);
    }
    Ok(crc.finalize())
}

/// Of its files' names and sizes alone: endgame tables can take hours to read.
fn of_folder(path: &Path) -> io::Result<u32> {
    let describe = |entry: fs::DirEntry| {
        let file = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
        Some(format!("{} {}\n", entry.file_name().display(), file.len()))
    };
    let mut files: Vec<_> = fs::read_dir(path)?.flatten().filter_map(describe).collect();
    files.sort();
    Ok(crc32fast::hash(files.concat().as_bytes()))
}
