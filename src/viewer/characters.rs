//! Traditional and simplified characters, for a search that takes either.

use std::collections::{BTreeMap, BTreeSet};

use hanconv::RawDictionary;

/// OpenCC's table. A line has a traditional character, and then its usual simplified form.
const TABLE: &str = RawDictionary::TSCharacters.text();

/// The simplified form of each character that is a form of one of those `used`.
pub fn simplified_forms(used: &BTreeSet<char>) -> BTreeMap<char, char> {
    let pair = |line: &str| {
        let mut characters = line.chars().filter(|c| !c.is_whitespace());
        characters.next().zip(characters.next()).filter(|_| !line.starts_with('#'))
    };
    let mut table: BTreeMap<_, _> = TABLE.lines().filter_map(pair).collect();
    let wanted: BTreeSet<_> = used.iter().map(|c| *table.get(c).unwrap_or(c)).collect();
    table.retain(|_, simplified| wanted.contains(simplified));
    table
}
