use std::collections::BTreeSet;
use std::fs;

use super::characters::simplified_forms;
use super::page::MODULES;
use crate::language::say::{ON_PAGES, ON_THE_PAGE_THAT_PLAYS};

/// What stands between each `open` and the next `close`.
fn enclosed<'a>(text: &'a str, open: &'a str, close: char) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn texts_used(source: &str) -> BTreeSet<&str> {
    let uses = ["say(\"", "data-say=\"", "data-label=\""].map(|open| enclosed(source, open, '"'));
    uses.into_iter().flatten().collect()
}

#[test]
fn the_pages_use_exactly_the_catalogues_texts() {
    let names = |texts: &[(&'static str, _)]| texts.iter().map(|(name, _)| *name).collect();
    let viewer = MODULES.concat() + include_str!("page.html") + include_str!("replay.html");
    assert_eq!(texts_used(&viewer), names(ON_PAGES));
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page")).unwrap();
    let web: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(&texts_used(&web) - &names(ON_PAGES), names(ON_THE_PAGE_THAT_PLAYS));
    for (name, texts) in ON_PAGES.iter().chain(ON_THE_PAGE_THAT_PLAYS) {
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
