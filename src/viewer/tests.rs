use std::collections::BTreeSet;

use super::MODULES;
use super::characters::simplified_forms;
use crate::language::say::ON_PAGES;

/// What stands between each `open` and the next `close`.
fn enclosed<'a>(text: &'a str, open: &'a str, close: char) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

#[test]
fn the_page_uses_exactly_the_catalogues_texts() {
    let source = MODULES.concat() + include_str!("page.html");
    let uses = ["say(\"", "data-say=\"", "data-label=\""].map(|open| enclosed(&source, open, '"'));
    let used: BTreeSet<_> = uses.into_iter().flatten().collect();
    assert_eq!(used, ON_PAGES.iter().map(|(name, _)| *name).collect());
    for (name, texts) in ON_PAGES {
        let [english, chinese] = texts.map(|it| enclosed(it, "{", '}').collect::<BTreeSet<_>>());
        assert_eq!(english, chinese, "the gaps of {name}");
        assert!(texts[0] != texts[1] && !texts.contains(&""), "{name} is not translated");
    }
}

#[test]
fn a_page_carries_the_other_forms_of_its_own_characters_only() {
    let forms = simplified_forms(&"許银发".chars().collect());
    let forms: Vec<_> = forms.iter().map(|(from, to)| format!("{from}{to}")).collect();
    assert_eq!(forms, ["發发", "許许", "銀银", "髮发"]);
}
