//! The `option` lines of a handshake.

use super::Dialect;
use super::words::{Sentence, Words};

/// An option as an engine declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub kind: OptionType,
    /// A button has none, and a string's may be empty.
    pub default: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionType {
    Check,
    Spin { min: Option<i64>, max: Option<i64> },
    Combo(Vec<String>),
    String,
    Button,
    Label,
}

const KEYS: [&str; 4] = ["default", "min", "max", "var"];

impl Declaration {
    pub(super) fn parse(mut words: Words) -> Option<Self> {
        words.eat("name");
        let name = words.until(&["type"]).text();
        let type_name = words.nth(1)?;
        let (mut default, mut min, mut max, mut choices) = (None, None, None, Vec::new());
        // A string's default may hold any word.
        let keys = if type_name == "string" { &[][..] } else { &KEYS };
        while let Some(key) = words.next() {
            let mut value = words.until(keys);
            match &*key {
                "default" if value.rest() == b"<empty>" => default = Some(String::new()),
                "default" => default = Some(value.text()),
                "min" => min = value.integer(),
                "max" => max = value.integer(),
                "var" => choices.push(value.text()),
                _ => {}
            }
        }
        let kind = match &*type_name {
            "check" => OptionType::Check,
            "spin" => OptionType::Spin { min, max },
            "combo" => OptionType::Combo(choices),
            "string" => OptionType::String,
            "button" => OptionType::Button,
            "label" => OptionType::Label,
            _ => return None,
        };
        Some(Self { name, kind, default })
    }

    pub(super) fn print(&self, dialect: Dialect) -> Sentence {
        let uci = dialect == Dialect::Uci;
        let type_name = match self.kind {
            OptionType::Check => "check",
            OptionType::Spin { .. } => "spin",
            OptionType::Combo(_) => "combo",
            OptionType::String => "string",
            OptionType::Button => "button",
            OptionType::Label => "label",
        };
        // TCHESS cannot read a line that ends at `default`.
        let default =
            self.default.as_deref().map(|text| if text.is_empty() { "<empty>" } else { text });
        // UCI puts the default first, and UCCI last.
        let line = (Sentence::new("option").flag("name", uci).word(&self.name))
            .field("type", Some(type_name))
            .field("default", default.filter(|_| uci));
        match &self.kind {
            OptionType::Spin { min, max } => line.field("min", *min).field("max", *max),
            OptionType::Combo(choices) => {
                choices.iter().fold(line, |line, choice| line.word("var").word(choice))
            }
            _ => line,
        }
        .field("default", default.filter(|_| !uci))
    }
}
