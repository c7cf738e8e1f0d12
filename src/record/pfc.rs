//! PFC, the XML of Pengfei (鹏飞象棋): each element is a move, and its children are the replies.

use super::builder::Builder;
use super::error::Problem;
use super::xml::{Document, Element, Token};
use super::{MAX_TAGS, Record, parse_move, start, text};

pub const ROOT: &str = "n";

/// The root's attributes that are not tags.
const NOT_TAGS: [&str; 8] = ["version", "m", "c", "win", "default", "s", "d", "t"];

#[derive(Default)]
struct Node {
    /// The move, or in the root the FEN.
    text: Box<str>,
    comment: Box<str>,
    /// The main one first.
    replies: Vec<u32>,
}

impl Node {
    fn new(element: &Element) -> Result<Self, Problem> {
        let (text, comment) = (element.attribute("m")?.into(), element.attribute("c")?.into());
        Ok(Self { text, comment, replies: Vec::new() })
    }
}

/// Reads on from the root's start tag to its end tag.
pub fn read(root: &Element, document: &mut Document) -> Result<Record, Problem> {
    let nodes = read_nodes(root, document)?;
    let first = nodes[0].replies.first().and_then(|&n| nodes[n as usize].text.parse().ok());
    let mut builder = Builder::new(start::from_fen(&nodes[0].text, first)?);
    builder.comment(&nodes[0].comment);
    // For each ply of the present line, the replies that are still to be added.
    let mut waiting = vec![nodes[0].replies.iter()];
    while let Some(replies) = waiting.last_mut() {
        let Some(node) = replies.next().map(|&n| &nodes[n as usize]) else {
            waiting.pop();
            continue;
        };
        builder.rewind(waiting.len() - 1);
        builder.add(parse_move(builder.position(), &node.text), &node.text)?;
        builder.comment(&node.comment);
        waiting.push(node.replies.iter());
    }

    let mut record = builder.finish();
    for (nth, attribute) in root.attributes().enumerate() {
        let (name, value) = attribute?;
        if nth == MAX_TAGS {
            return Err(Problem::TooManyTags);
        } else if !NOT_TAGS.contains(&name) {
            record.set_tags([(text::standard_tag_name(name).as_str(), value)]);
        }
    }
    record.set_result(text::result_value(&root.attribute("win")?));
    Ok(record)
}

fn read_nodes(root: &Element, document: &mut Document) -> Result<Vec<Node>, Problem> {
    let mut nodes = vec![Node::new(root)?];
    // The open elements, and whether each has had its main reply.
    let mut path = vec![(0, false)];
    while let Some(token) = document.next_inside()? {
        let Token::Open(element) = token else { continue };
        let node = Node::new(&element)?;
        if !element.is(ROOT) || node.text.is_empty() {
            return Err(Problem::Malformed("an element of the PFC file is not a move"));
        }
        path.truncate(document.depth() - 1);
        let (parent, has_main) = path.last_mut().expect("the root is open");
        let is_main = !*has_main && element.attribute("default")?.eq_ignore_ascii_case("true");
        *has_main |= is_main;
        let (index, replies) = (nodes.len(), &mut nodes[*parent].replies);
        replies.insert(if is_main { 0 } else { replies.len() }, index as u32);
        nodes.push(node);
        path.push((index, false));
    }
    Ok(nodes)
}
