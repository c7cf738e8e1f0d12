//! CBF, one game in XML: a head of fields, then a flat list of moves in depth-first order.

use std::collections::HashMap;

use crate::board::Move;
use crate::record::builder::{Builder, Links};
use crate::record::error::Problem;
use crate::record::fields::{move_between, result_of_code, square_at};
use crate::record::xml::{Document, Token};
use crate::record::{Record, start};

pub const ROOT: &str = "ChineseChessRecord";

/// The head's fields and their tags. The last two follow from the rest of a record.
const FIELDS: [(&str, &str); 21] = [
    ("Name", "Title"),
    ("Contest", "Event"),
    ("Round", "Round"),
    ("Group", "Group"),
    ("Table", "Table"),
    ("Date", "Date"),
    ("Site", "Site"),
    ("TimeRule", "TimeRule"),
    ("Red", "Red"),
    ("RedTeam", "RedTeam"),
    ("RedRating", "RedElo"),
    ("Black", "Black"),
    ("BlackTeam", "BlackTeam"),
    ("BlackRating", "BlackElo"),
    ("Referee", "Referee"),
    ("Recorder", "Recorder"),
    ("Commentator", "Annotator"),
    ("Creator", "Author"),
    ("ECCO", "ECCO"),
    ("RecordResult", "Result"),
    ("FEN", "FEN"),
];

struct Node {
    mv: Option<Move>,
    links: Links,
    comment: String,
}

/// Reads on from the root's start tag to its end tag.
pub fn read(document: &mut Document) -> Result<Record, Problem> {
    let (mut head, mut nodes) = (HashMap::new(), Vec::new());
    let (mut opening_comment, mut in_list) = (String::new(), false);
    while let Some(token) = document.next_inside()? {
        let Token::Open(element) = token else { continue };
        if let Some((_, tag)) = FIELDS.iter().find(|(field, _)| element.is(field)) {
            head.insert(*tag, document.text()?);
        } else if element.is("Move") {
            let is_set = |name| Ok::<_, Problem>(element.attribute(name)? == "1");
            let links = Links { has_reply: !is_set("end")?, has_alternative: is_set("branch")? };
            match element.attribute("value")?.trim() {
                "00-00" if nodes.is_empty() => opening_comment = document.text()?,
                value => nodes.push(Node { mv: squares(value), links, comment: document.text()? }),
            }
        } else if in_list && document.depth() > 2 {
            return Err(Problem::Malformed("the CBF move list holds something other than moves"));
        } else {
            in_list = element.is("MoveList");
        }
    }

    let field = |tag| head.get(tag).map_or("", |text: &String| text.trim());
    let first = nodes.first().and_then(|node| node.mv);
    let mut builder = Builder::new(start::from_fen(field("FEN"), first)?);
    builder.comment(&opening_comment);
    for (count, node) in (1..).zip(&nodes) {
        if !builder.play_linked(node.mv, &node.comment, node.links)? && count < nodes.len() {
            builder
                .warn(format_args!("the moves after the list's first {count} belong to no line"));
            break;
        }
    }
    let mut record = builder.finish();
    record.set_tags(FIELDS.map(|(_, tag)| (tag, field(tag))));
    record.set_result(field("Result").parse().ok().and_then(result_of_code));
    Ok(record)
}

/// `77-47`
fn squares(value: &str) -> Option<Move> {
    let &[a, b, b'-', c, d] = value.as_bytes() else { return None };
    let [a, b, c, d] = [a, b, c, d].map(|digit| digit.wrapping_sub(b'0'));
    move_between(square_at(a, b), square_at(c, d))
}
