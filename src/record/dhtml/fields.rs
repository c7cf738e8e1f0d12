//! What the fields of one DhtmlXQ game mean.

use std::collections::BTreeMap;

use crate::board::{Fen, Move, Side, Square};
use crate::record::builder::Builder;
use crate::record::error::Problem;
use crate::record::fields::{move_between, square_at};
use crate::record::notation::narrow;
use crate::record::{Record, start, text};

/// The two fields that can hold the main line.
pub const MAIN_LINE: [&str; 2] = ["movelist", "move_0_1_0"];

const TAGS: [(&str, &str); 17] = [
    ("title", "Title"),
    ("event", "Event"),
    ("place", "Site"),
    ("date", "Date"),
    ("round", "Round"),
    ("group", "Group"),
    ("table", "Table"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("open", "Opening"),
    ("timerule", "TimeRule"),
    ("remark", "Annotator"),
    ("author", "Author"),
];

pub struct Fields(pub BTreeMap<String, String>);

/// A line of play that replaces `first_ply` (from 1) of another.
struct Branch<'a> {
    name: &'a str,
    first_ply: usize,
    id: usize,
}

impl Fields {
    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }

    pub fn read(&self) -> Result<Record, Problem> {
        let [listed, in_tree] = MAIN_LINE.map(|name| self.get(name));
        let main = moves(if listed.is_empty() { in_tree } else { listed }).ok_or(
            Problem::Malformed("a DhtmlXQ move list is not four digits a move, on the board"),
        )?;
        let mut builder = Builder::new(self.start(main.first().copied())?);
        builder.comment(&self.comment(0, 0));
        self.play(0, &main, &mut builder)?;
        builder.end_main_line();
        match self.get("length").parse::<usize>() {
            Ok(length @ 1..) if main.is_empty() => {
                let why = format!("the DhtmlXQ length is {length} plies, but no moves were found");
                return Err(Problem::MalformedAt(why));
            }
            Ok(length @ 1..) if length != main.len() => builder.warn(format_args!(
                "the DhtmlXQ length is {length} plies, but the move list has {}",
                main.len()
            )),
            _ => {}
        }
        if !in_tree.is_empty() && moves(in_tree).is_none_or(|moves| moves != main) {
            builder.warn("the DhtmlXQ fields movelist and move_0_1_0 differ: movelist is read");
        }
        self.add_branches(&mut builder)?;

        let mut record = builder.finish();
        record.set_tags(TAGS.map(|(field, tag)| (tag, unescape(self.get(field)))));
        record.set_result(text::result_value(self.get("result")));
        Ok(record)
    }

    fn play(&self, branch: usize, moves: &[Move], builder: &mut Builder) -> Result<(), Problem> {
        for &mv in moves {
            builder.play(Some(mv))?;
            builder.comment(&self.comment(branch, builder.plies()));
        }
        Ok(())
    }

    fn add_branches(&self, builder: &mut Builder) -> Result<(), Problem> {
        let mut branches = self.branches(builder);
        let mut children = |id, first_ply| {
            let mut children = branches.remove(&id).unwrap_or_default();
            // Later forks go first, so that the way to each earlier one is still on the board.
            children.sort_by_key(|child| (child.first_ply, std::cmp::Reverse(child.id)));
            children.into_iter().map(move |child| (child, first_ply))
        };
        let mut waiting: Vec<_> = children(0, 1).collect();
        while let Some((branch, parents_first_ply)) = waiting.pop() {
            if !(parents_first_ply..=builder.plies() + 1).contains(&branch.first_ply) {
                leave_out(branch.name, "starts outside its parent", builder);
            } else if let Some(moves) = moves(self.get(branch.name)) {
                builder.rewind(branch.first_ply - 1);
                self.play(branch.id, &moves, builder)?;
                waiting.extend(children(branch.id, branch.first_ply));
            } else {
                leave_out(branch.name, "is not four digits a move, on the board", builder);
            }
        }
        for orphan in branches.into_values().flatten() {
            leave_out(orphan.name, "has no parent", builder);
        }
        Ok(())
    }

    /// The branches, by the line that each leaves.
    fn branches(&self, builder: &mut Builder) -> BTreeMap<usize, Vec<Branch<'_>>> {
        let mut branches = BTreeMap::<_, Vec<_>>::new();
        for name in self.0.keys().filter(|name| !MAIN_LINE.contains(&name.as_str())) {
            let Some(numbers) = name.strip_prefix("move_") else { continue };
            match numbers.split('_').map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
                Ok(&[parent, first_ply, id @ (1..)]) => {
                    branches.entry(parent).or_default().push(Branch { name, first_ply, id });
                }
                _ => leave_out(name, "has no place in the tree", builder),
            }
        }
        branches
    }

    fn start(&self, first_move: Option<Move>) -> Result<Option<Fen>, Problem> {
        if self.get("binit").is_empty() {
            return start::from_fen(self.get("fen"), first_move);
        }
        let squares = squares(self.get("binit")).and_then(|list| list.try_into().ok());
        let squares = squares.ok_or(Problem::Malformed("DhtmlXQ's binit needs 64 digits"))?;
        start::from_squares(squares, first_move, Side::Red)
    }

    fn comment(&self, branch: usize, plies: usize) -> String {
        match self.get(&format!("comment{branch}_{plies}")) {
            "" if branch == 0 => unescape(self.get(&format!("comment{plies}"))),
            text => unescape(text),
        }
    }
}

fn leave_out(name: &str, why: &str, builder: &mut Builder) {
    builder.warn(format_args!("a variation is left out: the DhtmlXQ branch {name} {why}"));
}

fn unescape(text: &str) -> String {
    let escapes = [
        ("||", "\n"),
        ("<br>", "\n"),
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    escapes.into_iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain))
}

/// Pairs of digits as squares, unless the text holds something else.
fn squares(text: &str) -> Option<Vec<Option<Square>>> {
    let digits = text.chars().map(narrow).filter(|&c| c != ' ');
    let digits: Vec<u8> = digits.map(|c| Some(c.to_digit(10)? as u8)).collect::<Option<_>>()?;
    digits.chunks(2).map(|pair| Some(square_at(pair[0], *pair.get(1)?))).collect()
}

fn moves(text: &str) -> Option<Vec<Move>> {
    squares(text)?.chunks(2).map(|pair| move_between(pair[0], *pair.get(1)?)).collect()
}
