//! The options' starting values: from `chuhe.ini`, then from the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::MAX_LINE;
use super::assignment::{Assignment, Remark};
use super::printer::refusal;
use super::settings::{Setting, Settings};
use super::words::excerpt;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Startup {
    pub settings: Settings,
    /// What to tell the client, once it has spoken.
    pub(super) remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PairError {
    #[error("'{0}' is not of the form NAME=VALUE")]
    Form(String),
    #[error("there is no option called '{0}'")]
    Unknown(String),
    #[error(transparent)]
    Value(Remark),
}

impl Startup {
    /// Reads a settings file, if there is one. What is wrong with it becomes a remark: a GUI's
    /// user would never see why the engine refused to start.
    pub fn read_file(&mut self, path: &Path) {
        if !path.is_file() {
            return;
        }
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_LINE as u64 + 1).read_to_end(&mut bytes));
        match read {
            Ok(..=MAX_LINE) => self.read_ini(&bytes, path.parent().unwrap_or(path)),
            Ok(_) => self.unreadable(io::Error::other("it is over 1 MiB")),
            Err(why) => self.unreadable(why),
        }
    }

    fn unreadable(&mut self, why: io::Error) {
        self.remarks.push(refusal(format_args!("cannot read chuhe.ini: {why}")));
    }

    /// Takes any of Notepad's encodings. A relative path starts at `folder`.
    pub fn read_ini(&mut self, bytes: &[u8], folder: &Path) {
        const MOST_REMARKS: usize = 10;
        // With no byte order mark it stays bytes, and each path finds its own encoding.
        let mut text = Vec::new();
        if let Err(why) = DecodeReaderBytes::new(bytes).read_to_end(&mut text) {
            return self.unreadable(why);
        }
        let bytes = &text[..];
        let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == line_end)) {
            let pair = without_comment(line).trim_ascii();
            if !matches!(pair, [] | [b'[', ..])
                && let Err(why) = self.set(pair, folder)
            {
                self.remarks.push(refusal(format_args!("chuhe.ini, line {number}: {why}")));
            }
            self.remarks.truncate(MOST_REMARKS);
        }
    }

    /// Takes one `NAME=VALUE`.
    pub fn set(&mut self, pair: &[u8], folder: &Path) -> Result<(), PairError> {
        let text = |bytes: &[u8]| excerpt(&String::from_utf8_lossy(bytes.trim_ascii()));
        let equals = pair.iter().position(|&byte| byte == b'=');
        let equals = equals.ok_or_else(|| PairError::Form(text(pair)))?;
        let (name, value) = (text(&pair[..equals]), &pair[equals + 1..]);
        let assignment = Assignment::new(&name, value).ok_or(PairError::Unknown(name))?;
        match assignment.apply(&mut self.settings, &Settings::default(), folder) {
            Err(remark @ Remark::Adjusted { .. }) => self.remarks.push(remark.to_string()),
            applied => applied.map_err(PairError::Value)?,
        }
        Ok(())
    }
}

/// A comment starts with `;` or `#`. A path may hold either, so in one they count only at the start
/// of a word, and not in quotes.
fn without_comment(line: &[u8]) -> &[u8] {
    let name = line.split(|&byte| byte == b'=').next().unwrap_or_default();
    let has_path =
        Setting::named(String::from_utf8_lossy(name).trim()).is_some_and(Setting::takes_path);
    let mut is_quoted = false;
    let start = (0..line.len()).find(|&at| {
        is_quoted ^= line[at] == b'"';
        let starts_word = || at <= name.len() + 1 || line[at - 1].is_ascii_whitespace();
        matches!(line[at], b';' | b'#') && (!has_path || (!is_quoted && starts_word()))
    });
    &line[..start.unwrap_or(line.len())]
}
