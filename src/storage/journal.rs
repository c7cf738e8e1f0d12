//! Journals: a line that names the format, then one record to a line, as JSON behind its CRC-32.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::FormatError;

/// Far more than the longest game takes.
const MAX_LINE: u64 = 16 << 20;
/// Eight hexadecimal digits and a space.
const CRC_LEN: usize = 9;
const VERSION: u32 = 1;

/// The line with which a journal of `what` starts.
pub fn first_line(what: &str) -> String {
    format!("Chuhe {what}, version {VERSION}\n")
}

/// The line for a value that is a JSON object.
pub fn record(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("no map has keys other than strings");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}

/// Appends all of `bytes`, or on a full disk none of them.
pub fn append_whole(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let len = file.metadata()?.len();
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(len)))
}

/// Reads every sound record, whatever lies between them. A last line that a kill cut short is
/// neither a record nor damage.
pub struct Records {
    file: BufReader<File>,
    /// Whether the first line is as it should be.
    pub is_named: bool,
    /// Where the last record given starts.
    pub start: u64,
    /// Where reading goes on.
    pub offset: u64,
    line: u64,
    damaged_lines: Vec<u64>,
}

impl Records {
    pub fn open(path: &Path, what: &str) -> io::Result<Self> {
        let (mut file, mut first) = (BufReader::new(File::open(path)?), Vec::new());
        file.by_ref().take(100).read_until(b'\n', &mut first)?;
        let version = (str::from_utf8(&first).ok())
            .and_then(|line| line.strip_prefix(&format!("Chuhe {what}, version ")))
            .and_then(|version| version.trim().parse().ok());
        let (offset, line) = match version {
            Some(VERSION) => (first.len() as u64, 2),
            Some(found) => {
                return Err(io::Error::other(FormatError::Version { found, known: VERSION }));
            }
            None => (0, 1),
        };
        file.seek(SeekFrom::Start(offset))?;
        let is_named = version.is_some();
        Ok(Self { file, is_named, start: offset, offset, line, damaged_lines: Vec::new() })
    }

    /// Goes back to an earlier [`Records::start`].
    pub fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.offset = self.file.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    /// The next record that is a `T` and passes a test. Any other counts as damage.
    pub fn next<T: DeserializeOwned>(
        &mut self,
        fits: impl Fn(&T) -> bool,
    ) -> io::Result<Option<T>> {
        loop {
            let mut text = Vec::new();
            self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut text)?;
            if is_cut_short(&text) {
                return self.seek(self.offset).map(|()| None);
            }
            let (value, len) = parse_record(&text).filter(|(value, _)| fits(value)).unzip();
            let (len, mut end) = (len.unwrap_or(0), text.len());
            self.start = self.offset;
            if !text[len..].trim_ascii().is_empty() {
                self.damaged_lines.push(self.line);
                // Damage to a line's end joins the next record to it.
                let is_record = |&at: &usize| parse_record::<IgnoredAny>(&text[at..]).is_some();
                end = (len.max(1)..end).find(is_record).unwrap_or(end);
                self.seek(self.start + end as u64)?;
            }
            self.offset = self.start + end as u64;
            self.line += u64::from(text[..end].ends_with(b"\n"));
            if value.is_some() {
                return Ok(value);
            }
        }
    }

    /// The damage met so far, if any: "line 5 is damaged".
    pub fn damage(&self) -> Option<String> {
        const LISTED: usize = 10;
        let mut lines: Vec<_> = self.damaged_lines.iter().map(u64::to_string).collect();
        lines.dedup();
        match &lines[..] {
            [] => None,
            [line] => Some(format!("line {line} is damaged")),
            _ if lines.len() > LISTED => Some(format!("{} lines are damaged", lines.len())),
            _ => Some(format!("lines {} are damaged", lines.join(", "))),
        }
    }
}

/// The record at the start of `text`, and its length.
fn parse_record<T: DeserializeOwned>(text: &[u8]) -> Option<(T, usize)> {
    let (crc, json) = text.split_at_checked(CRC_LEN).filter(|(_, json)| json.starts_with(b"{"))?;
    let crc = u32::from_str_radix(str::from_utf8(crc).ok()?.trim_end(), 16).ok()?;
    let mut values = serde_json::Deserializer::from_slice(json).into_iter();
    let (value, len) = (values.next()?.ok()?, values.byte_offset());
    (crc32fast::hash(&json[..len]) == crc).then_some((value, CRC_LEN + len))
}

/// Whether `text` is the start of a line, and nothing else.
fn is_cut_short(text: &[u8]) -> bool {
    let json = text.get(CRC_LEN..).unwrap_or_default();
    !text.ends_with(b"\n")
        && !text.contains(&0)
        && serde_json::from_slice::<serde_json::Value>(json)
            .err()
            .is_none_or(|error| error.is_eof())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(bytes: &[u8]) -> (Vec<u64>, Option<String>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let mut records = Records::open(file.path(), "test").unwrap();
        let values = std::iter::from_fn(|| records.next(|_: &Value| true).unwrap());
        (values.map(|value| value["n"].as_u64().unwrap()).collect(), records.damage())
    }

    fn journal() -> (Vec<u8>, Vec<String>) {
        let lines: Vec<_> = (0..3).map(|n| record(&json!({ "n": n, "x": [-1, null] }))).collect();
        ((first_line("test") + &lines.concat()).into_bytes(), lines)
    }

    #[test]
    fn a_changed_byte_costs_only_the_record_that_holds_it() {
        let (sound, lines) = journal();
        for (at, byte) in (0..sound.len()).flat_map(|at| [0, b'~', 0xFF].map(|byte| (at, byte))) {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            let in_record = at.checked_sub(first_line("test").len()).filter(|_| sound[at] != b'\n');
            let lost = in_record.map(|at| (at / lines[0].len()) as u64);
            let (kept, damage) = read(&bytes);
            assert!(kept.into_iter().eq((0..3).filter(|&n| Some(n) != lost)), "{at}");
            assert!(damage.is_some(), "{at}");
        }
    }

    #[test]
    fn a_tail_of_zeros_is_damage_and_a_line_cut_short_is_not() {
        let (sound, lines) = journal();
        for cut in 1..=lines[2].len() {
            assert_eq!(read(&sound[..sound.len() - cut]), (vec![0, 1], None), "{cut}");
        }
        let zeros = read(&[sound, vec![0; 4096]].concat());
        assert_eq!(zeros, (vec![0, 1, 2], Some("line 5 is damaged".to_owned())));
    }
}
