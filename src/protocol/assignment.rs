//! An option's value as text: reading one, and declaring the starting one.

use std::ops::RangeInclusive;
use std::path::Path;

use super::settings::{Access, Control, Setting, Settings};
use super::words::{Words, excerpt};
use super::{Declaration, Dialect, OptionType, paths};
use crate::rules::RepetitionRule;

/// A value for an option, not yet read.
pub struct Assignment<'a> {
    setting: &'static Setting,
    /// The name as the user spelled it.
    name: String,
    value: &'a [u8],
}

/// Why a value was not taken as it stood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Remark {
    #[error("{name} is {allowed}, so {value} becomes {instead}")]
    Adjusted { name: String, allowed: String, value: String, instead: String },
    #[error("{name} is {allowed}, not '{value}'")]
    Refused { name: String, allowed: String, value: String },
}

impl<'a> Assignment<'a> {
    /// Nothing, if there is no such option.
    pub fn new(name: &str, value: &'a [u8]) -> Option<Self> {
        // UCCI's form does not show where a name of several words ends, so the longest one wins.
        let (mut name, mut rest) = (name.to_owned(), Words::new(value));
        let mut found = None;
        for _ in 0..3 {
            if let Some(setting) = Setting::named(&name) {
                found = Some(Self { setting, name: excerpt(&name), value: rest.rest() });
            }
            let Some(word) = rest.next() else { break };
            name = format!("{name} {word}");
        }
        found
    }

    /// Sets the option. A size of 0 or an empty path asks for its value in `start`, and a relative
    /// path starts at `folder`.
    pub fn apply(
        &self,
        settings: &mut Settings,
        start: &Settings,
        folder: &Path,
    ) -> Result<(), Remark> {
        let text = String::from_utf8_lossy(unquoted(self.value)).to_ascii_lowercase();
        let mut words = Words::new(text.as_bytes());
        // `2 GB` must not pass for 2.
        let number = words.integer().filter(|_| words.rest().is_empty());
        match &self.setting.control {
            Control::Check(Access(_, write)) => match &*text {
                "true" | "on" | "yes" | "1" => write(settings, true),
                "false" | "off" | "no" | "0" => write(settings, false),
                _ => return Err(self.refused("true or false")),
            },
            Control::Size(_, Access(read, write)) if number == Some(0) => {
                write(settings, read(start))
            }
            Control::Size(range, Access(_, write)) | Control::Spin(range, Access(_, write)) => {
                self.clamp(number, range, |to| write(settings, to))?;
            }
            Control::Tunable(it) => self.clamp(number, &it.range(), |to| it.set(to as i32))?,
            Control::Combo(choices, Access(_, write)) => {
                let place = |name: &str| choices.iter().position(|&choice| choice == name);
                let allowed = format!("one of {}", choices.join(", "));
                let (name, is_exact) = nearest_choice(&text);
                write(settings, place(name).ok_or_else(|| self.refused(&allowed))?);
                if !is_exact {
                    return Err(self.adjusted(&allowed, name));
                }
            }
            Control::Path(Access(read, write)) if text.is_empty() => write(settings, read(start)),
            Control::Path(Access(_, write)) => {
                write(settings, Some(paths::resolve(unquoted(self.value), folder)))
            }
            Control::Paths(Access(read, write)) if text.is_empty() => write(settings, read(start)),
            Control::Paths(Access(_, write)) => {
                let list = self.value.split(|&byte| byte == b';').map(unquoted);
                let list = list.filter(|path| !path.is_empty());
                write(settings, list.map(|path| paths::resolve(path, folder)).collect());
            }
            Control::Button(press) => press(settings),
        }
        Ok(())
    }

    /// Writes the nearest to `number` that is in the range.
    fn clamp(
        &self,
        number: Option<i64>,
        range: &RangeInclusive<usize>,
        write: impl FnOnce(usize),
    ) -> Result<(), Remark> {
        let (least, most) = (*range.start() as i64, *range.end() as i64);
        let allowed = format!("{least} to {most}");
        let asked = number.ok_or_else(|| self.refused(&allowed))?;
        let clamped = asked.clamp(least, most);
        write(clamped as usize);
        if clamped == asked { Ok(()) } else { Err(self.adjusted(&allowed, &clamped.to_string())) }
    }

    fn quoted(&self) -> String {
        excerpt(&String::from_utf8_lossy(self.value))
    }

    fn refused(&self, allowed: &str) -> Remark {
        Remark::Refused { name: self.name.clone(), allowed: allowed.into(), value: self.quoted() }
    }

    fn adjusted(&self, allowed: &str, instead: &str) -> Remark {
        let (name, value) = (self.name.clone(), self.quoted());
        Remark::Adjusted { name, allowed: allowed.into(), value, instead: instead.into() }
    }
}

/// People quote values, and so does Windows's "Copy as path".
fn unquoted(mut value: &[u8]) -> &[u8] {
    value = value.trim_ascii();
    value = value.strip_prefix(b"\"").unwrap_or(value);
    value.strip_suffix(b"\"").unwrap_or(value)
}

/// The declared choice for a word that GUIs send, and whether it means the very same.
fn nearest_choice(word: &str) -> (&str, bool) {
    match word.parse::<RepetitionRule>() {
        Ok(rule) => (rule.name(), true),
        Err(_) if word == "chineserule" => (RepetitionRule::Asian.name(), false),
        Err(_) => (word, true),
    }
}

impl Setting {
    /// The option as `dialect` declares it, if it does. Clients send each default back, so it is
    /// the value in `start`.
    pub fn declaration(&self, dialect: Dialect, start: &Settings) -> Option<Declaration> {
        let (kind, default) = match &self.control {
            Control::Check(Access(read, _)) => (OptionType::Check, Some(read(start).to_string())),
            Control::Size(range, Access(read, _)) | Control::Spin(range, Access(read, _)) => {
                (spin(range), Some(read(start).to_string()))
            }
            Control::Tunable(it) => (spin(&it.range()), Some(it.usual.to_string())),
            Control::Combo(choices, Access(read, _)) => {
                // UCI2WB takes the first choice for the default.
                let mut choices: Vec<_> = choices.iter().map(ToString::to_string).collect();
                choices[..=read(start)].rotate_right(1);
                (OptionType::Combo(choices.clone()), choices.into_iter().next())
            }
            // A path might not survive the journey, and an empty one stands for it.
            Control::Path(_) | Control::Paths(_) => (OptionType::String, Some(String::new())),
            Control::Button(_) => (OptionType::Button, None),
        };
        Some(Declaration { name: self.name(dialect)?.to_owned(), kind, default })
    }
}

fn spin(range: &RangeInclusive<usize>) -> OptionType {
    OptionType::Spin { min: Some(*range.start() as i64), max: Some(*range.end() as i64) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tunable;
    use crate::protocol::settings::row;

    #[test]
    fn a_tunable_is_a_spin_that_never_reaches_zero() {
        static MARGIN: Tunable = Tunable::new("margin", 3);
        static SETTING: Setting = row(&MARGIN.names, Control::Tunable(&MARGIN));
        let start = Settings::default();
        let set = |value| {
            let assignment = Assignment { setting: &SETTING, name: "margin".into(), value };
            (assignment.apply(&mut start.clone(), &start, Path::new("")).is_ok(), MARGIN.get())
        };
        assert_eq!([set(b"7"), set(b"x"), set(b"0")], [(true, 7), (false, 7), (false, 1)]);
        let declared = SETTING.declaration(Dialect::Uci, &start).unwrap();
        assert_eq!((declared.kind, declared.default), (spin(&(1..=12)), Some("3".into())));
    }
}
