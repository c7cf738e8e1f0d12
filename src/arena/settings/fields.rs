//! Arguments that are lists, such as `elo0=0,elo1=5`.

use std::fmt::Display;
use std::str::FromStr;

/// The items of a list. A doubled comma stands for a comma within an item.
pub(super) fn items(list: &str) -> Vec<String> {
    // No argument can hold a NUL.
    let list = list.replace(",,", "\0");
    list.split(',').filter(|item| !item.is_empty()).map(|item| item.replace('\0', ",")).collect()
}

pub(super) fn parse_value<T: FromStr<Err: Display>>(key: &str, value: &str) -> Result<T, String> {
    value.trim().parse().map_err(|why| format!("{key}={value}: {why}"))
}

/// Our word for one of fastchess's.
fn own_key(key: &str) -> &str {
    match key.trim() {
        "movecount" => "moves",
        "movenumber" => "after",
        key => key,
    }
}

/// Values for a fixed set of keys. An item with no key takes the key in its place.
pub struct Fields(Vec<(&'static str, String)>);

impl Fields {
    pub fn parse(list: &str, keys: &[&'static str]) -> Result<Self, String> {
        let field = |(place, item): (usize, String)| {
            let (key, value) = match item.split_once('=') {
                Some((given, value)) => (keys.iter().find(|&&key| key == own_key(given)), value),
                None => (keys.get(place), item.as_str()),
            };
            let key = key.ok_or_else(|| format!("`{item}` is none of {}", keys.join(", ")))?;
            Ok((*key, value.to_owned()))
        };
        items(list).into_iter().enumerate().map(field).collect::<Result<_, String>>().map(Self)
    }

    pub fn get<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, String> {
        let field = self.0.iter().rfind(|(given, _)| *given == key);
        field.map(|(_, value)| parse_value(key, value)).transpose()
    }

    pub fn require<T: FromStr<Err: Display>>(&self, key: &str) -> Result<T, String> {
        self.get(key)?.ok_or_else(|| format!("{key} is missing"))
    }
}
