//! What the two XML formats, CBF and PFC, share.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::ccbridge::cbf;
use super::error::Problem;
use super::lines::LineParser;
use super::reader::Games;
use super::{Record, pfc};

/// The games of one file are all read before the first is given.
const MOST_ROOTS: usize = 1000;

/// Gathers the text, and reads it at the end.
pub struct Parser {
    text: String,
}

impl Parser {
    /// The parser for a file that starts with `head`, if its root element is one that is known.
    pub fn of(head: &[u8]) -> Option<Self> {
        let head = String::from_utf8_lossy(head);
        let root = head.contains('<').then(|| Document::new(&head).next_root().ok())???;
        (root.is(cbf::ROOT) || root.is(pfc::ROOT)).then(|| Self { text: String::new() })
    }

    /// Files joined end to end have several roots.
    fn read(&self, games: &mut Games) -> Result<(), Problem> {
        let mut document = Document::new(&self.text);
        while let Some(root) = document.next_root()? {
            if games.len() == MOST_ROOTS {
                return Err(malformed(format_args!("a file holds at most {MOST_ROOTS} games")));
            }
            games.push_back(read_game(&root, &mut document));
            if document.depth > 0 {
                break;
            }
        }
        Ok(())
    }
}

fn read_game(root: &Element, document: &mut Document) -> Result<Record, Problem> {
    if root.is(cbf::ROOT) {
        cbf::read(document)
    } else if root.is(pfc::ROOT) {
        pfc::read(root, document)
    } else {
        Err(Problem::Malformed("the XML goes on with something that is not a game"))
    }
}

impl LineParser for Parser {
    fn feed<'a>(&mut self, line: &'a str, _: usize, _: &mut Games) -> Option<&'a str> {
        self.text.extend([line, "\n"]);
        None
    }

    fn finish(&mut self, games: &mut Games) {
        if let Err(problem) = self.read(games) {
            games.push_back(Err(problem));
        }
    }
}

pub struct Document<'a> {
    text: &'a str,
    reader: quick_xml::Reader<&'a [u8]>,
    depth: usize,
}

pub enum Token<'a> {
    Open(Element<'a>),
    Text(Cow<'a, str>),
    Close,
}

pub struct Element<'a>(BytesStart<'a>);

fn malformed(why: impl std::fmt::Display) -> Problem {
    Problem::MalformedAt(format!("bad XML: {why}"))
}

impl<'a> Document<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { text, reader, depth: 0 }
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, Problem> {
        let event = self.reader.read_event().map_err(|why| {
            let before = self.text.bytes().take(self.reader.error_position() as usize);
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            Problem::MalformedAt(format!("line {line}: {}", malformed(why)))
        })?;
        Ok(Some(match event {
            Event::Start(start) => {
                self.depth += 1;
                Token::Open(Element(start))
            }
            Event::End(_) => {
                self.depth -= 1;
                Token::Close
            }
            Event::Text(text) => Token::Text(text.xml10_content()),
            Event::CData(text) => Token::Text(text.xml10_content()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                Token::Text(unescape(&entity).map_or(entity.clone(), Cow::into_owned).into())
            }
            Event::Eof if self.depth > 0 => return Err(malformed("it is cut short")),
            Event::Eof => return Ok(None),
            _ => Token::Text("".into()),
        }))
    }

    fn next_root(&mut self) -> Result<Option<Element<'a>>, Problem> {
        while let Some(token) = self.next()? {
            if let Token::Open(element) = token {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next token before the root's end tag.
    pub fn next_inside(&mut self) -> Result<Option<Token<'a>>, Problem> {
        Ok(self.next()?.filter(|_| self.depth > 0))
    }

    /// The text of the element that has just opened, which may hold no others.
    pub fn text(&mut self) -> Result<String, Problem> {
        let mut text = String::new();
        loop {
            match self.next()? {
                Some(Token::Text(part)) => text.push_str(&part),
                Some(Token::Open(_)) => return Err(malformed("an element stands in a text")),
                _ => return Ok(text),
            }
        }
    }
}

impl Element<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.0.local_name().into_inner().eq_ignore_ascii_case(name)
    }

    pub fn attributes(&self) -> impl Iterator<Item = Result<(&str, Cow<'_, str>), Problem>> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.map(|attribute| {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            Ok((attribute.key.into_inner(), value))
        })
    }

    /// The value of an attribute, or nothing.
    pub fn attribute(&self, name: &str) -> Result<Cow<'_, str>, Problem> {
        let is_other = |found: &Result<(&str, _), _>| {
            found.as_ref().is_ok_and(|(key, _)| !key.eq_ignore_ascii_case(name))
        };
        let found = self.attributes().find(|found| !is_other(found)).transpose()?;
        Ok(found.map(|(_, value)| value).unwrap_or_default())
    }
}
