//! What the fields of one DhtmlXQ game mean.

use std::collections::{BTreeMap, HashMap};

use crate::board::{Fen, Move, Position, Side, Square};
use crate::record::builder::{Builder, start_from_squares};
use crate::record::error::Problem;
use crate::record::notation::narrow;
use crate::record::tree::clean_tag;
use crate::record::{Record, text};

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
    first_ply: usize,
    id: usize,
    digits: &'a str,
}

impl Fields {
    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }

    pub fn read(&self) -> Result<Record, Problem> {
        let mut branches = self.branches();
        let main = Branch { first_ply: 1, id: 0, digits: self.main_line() };
        let mut builder = Builder::new(self.start(moves(main.digits)?.first().copied())?);
        builder.comment(&self.comment(0, 0));
        // Later forks go first, so that the way to each earlier one is still on the board.
        let mut waiting = vec![main];
        while let Some(branch) = waiting.pop() {
            if !(1..=builder.plies() + 1).contains(&branch.first_ply) {
                return Err(Problem::Malformed("a DhtmlXQ branch starts outside its parent"));
            }
            builder.rewind(branch.first_ply - 1);
            for mv in moves(branch.digits)? {
                builder.play(mv)?;
                builder.comment(&self.comment(branch.id, builder.plies()));
            }
            let mut children = branches.remove(&branch.id).unwrap_or_default();
            if children.iter().any(|child| child.first_ply < branch.first_ply) {
                return Err(Problem::Malformed("a DhtmlXQ branch starts outside its parent"));
            }
            children.sort_by_key(|child| (child.first_ply, std::cmp::Reverse(child.id)));
            waiting.extend(children);
        }
        if !branches.is_empty() {
            return Err(Problem::Malformed("a DhtmlXQ branch has no parent"));
        }

        let mut record = builder.finish();
        let tags =
            TAGS.iter().filter_map(|(field, tag)| clean_tag(tag, &unescape(self.get(field))));
        record.tags = tags.filter(|(_, value)| !value.is_empty()).collect();
        record.set_result(text::result_value(self.get("result")));
        Ok(record)
    }

    fn main_line(&self) -> &str {
        Some(self.get("movelist")).filter(|list| !list.is_empty()).unwrap_or(self.get("move_0_1_0"))
    }

    /// The branches, by the line that each leaves.
    fn branches(&self) -> HashMap<usize, Vec<Branch<'_>>> {
        let mut branches = HashMap::<_, Vec<_>>::new();
        for (name, digits) in &self.0 {
            let Some(numbers) = name.strip_prefix("move_") else { continue };
            let numbers: Vec<usize> = numbers.split('_').flat_map(str::parse).collect();
            if let [parent, first_ply, id @ (1..)] = numbers[..] {
                branches.entry(parent).or_default().push(Branch { first_ply, id, digits });
            }
        }
        branches
    }

    fn start(&self, first_move: Option<Move>) -> Result<Fen, Problem> {
        if !self.get("binit").is_empty() {
            let squares = squares(self.get("binit")).and_then(|list| list.try_into().ok());
            let squares = squares.ok_or(Problem::Malformed("DhtmlXQ's binit needs 64 digits"))?;
            return start_from_squares(squares, first_move, Side::Red);
        }
        let (board, tail) = match self.get("fen") {
            "" => (Position::start().to_string().replace(" w", ""), "w"),
            fen => fen.split_once(' ').map_or((fen.to_owned(), "w"), |(a, b)| (a.to_owned(), b)),
        };
        let counters = tail.trim_start().trim_start_matches(char::is_alphabetic);
        let stated = format!("{board} {tail}").parse::<Fen>();
        let sides = ['w', 'b'].map(|side| format!("{board} {side} {counters}").parse::<Fen>());
        let fits = |start: &Fen| first_move.is_some_and(|mv| start.position.check_move(mv).is_ok());
        Ok(sides.into_iter().flatten().find(fits).map_or(stated, Ok)?)
    }

    fn comment(&self, branch: usize, plies: usize) -> String {
        match self.get(&format!("comment{branch}_{plies}")) {
            "" if branch == 0 => unescape(self.get(&format!("comment{plies}"))),
            text => unescape(text),
        }
    }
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
    let digits = text.chars().map(narrow).filter(|&c| c != ' ').map(|c| c.to_digit(10));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let square = |pair: &[u32]| Some(Square::new(pair[0] as u8, 9 - *pair.get(1)? as u8));
    digits.chunks(2).map(square).collect()
}

fn moves(text: &str) -> Result<Vec<Move>, Problem> {
    let mv = |pair: &[Option<Square>]| Some(Move::new(pair[0]?, (*pair.get(1)?)?));
    squares(text)
        .and_then(|squares| squares.chunks(2).map(mv).collect())
        .ok_or(Problem::Malformed("a DhtmlXQ move list is not four digits a move, on the board"))
}
