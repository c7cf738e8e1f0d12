//! The page of a review or a tournament, with its script and its games inside.

use std::io::{self, Write};

use askama::Template;
use askama::filters::Safe;
use serde_json::json;

use super::characters::simplified_forms;
use super::{Encoder, ShownGame};
use crate::language::{Phrase, Text, say};
use crate::record::Notation;

/// The script's modules, each after those that it imports.
pub const MODULES: [&str; 12] = [
    include_str!("script/dom.js"),
    include_str!("script/texts.js"),
    include_str!("script/position.js"),
    include_str!("script/game.js"),
    include_str!("script/board.js"),
    include_str!("script/graph.js"),
    include_str!("script/moves.js"),
    include_str!("script/detail.js"),
    include_str!("script/digest.js"),
    include_str!("script/replay.js"),
    include_str!("script/list.js"),
    include_str!("script/main.js"),
];

#[derive(Template)]
#[template(path = "viewer/page.html", config = "src/askama.toml")]
pub struct Page {
    pub title: Text,
    pub subtitle: Text,
    /// HTML from a template, which has escaped its own text.
    pub summary: String,
    /// The one shown at first; the reader can switch.
    pub notation: Notation,
    /// In a tournament, the engines. Each scored its own moves, which gives the graph two lines,
    /// and the list can be narrowed to the results of one.
    pub entrants: Vec<String>,
}

impl Page {
    /// Writes the page, holding one game in memory at a time.
    pub fn write(
        &self,
        out: &mut dyn Write,
        games: impl IntoIterator<Item = io::Result<ShownGame>>,
    ) -> io::Result<()> {
        self.write_into(out)?;
        let mut encoder = Encoder::default();
        for game in games {
            write_script(out, "class=\"game\"", &encoder.game(&game?))?;
        }
        let mut shared = encoder.shared(&self.title, self.notation, &self.entrants, say::ON_PAGES);
        shared["simplified"] = json!(simplified_forms(&encoder.searched));
        write_script(out, "id=\"shared\"", &shared.to_string())?;
        // Joined into one module, they have no need to import each other.
        let lines = MODULES.iter().flat_map(|module| module.lines());
        let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
        writeln!(out, "<script type=\"module\">\n{}\n</script></body></html>", script.join("\n"))
    }
}

/// HTML that holds a text in each language, of which the page shows one.
pub fn both(phrase: impl Phrase) -> Safe<String> {
    #[derive(Template)]
    #[template(
        ext = "html",
        source = r#"<span class="en">{{ text.english }}</span><span class="zh">{{ text.chinese }}</span>"#
    )]
    struct Both {
        text: Text,
    }
    Safe(Both { text: phrase.text() }.to_string())
}

/// Without a `<`, no text can end the element early.
fn write_script(out: &mut dyn Write, attribute: &str, json: &str) -> io::Result<()> {
    let json = json.replace('<', "\\u003c");
    writeln!(out, "<script type=\"text/plain\" {attribute}>{json}</script>")
}
