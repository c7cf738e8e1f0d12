//! CBR, one game: a header of fixed fields, the board, then the move tree.

use crate::board::{Move, Piece, Side, Square};
use crate::record::builder::{Builder, Links};
use crate::record::error::Problem;
use crate::record::fields::{move_between, result_of_code, square_at, take_array, take_counted};
use crate::record::{Record, start};

const CUT_SHORT: Problem = Problem::Malformed("the CBR record is damaged or cut short");

/// The texts of version 2: tag, offset and size.
const TEXTS: [(&str, usize, usize); 11] = [
    ("Title", 180, 128),
    ("Event", 692, 64),
    ("Round", 756, 64),
    ("Date", 884, 64),
    ("Site", 948, 64),
    ("Red", 1076, 64),
    ("RedTeam", 1140, 64),
    ("Black", 1300, 64),
    ("BlackTeam", 1364, 64),
    ("Annotator", 1652, 64),
    ("Author", 1780, 64),
];

/// Offsets from the result code.
const SIDE: usize = 36;
const BOARD: usize = 44;
const TREE: usize = 138;

/// How the two versions differ.
struct Layout {
    texts_lower_by: usize,
    result: usize,
    square: fn(u8) -> Option<Square>,
}

const VERSION_1: Layout =
    Layout { texts_lower_by: 128, result: 1820, square: |n| square_at(n / 16, n % 16) };
const VERSION_2: Layout = Layout { texts_lower_by: 0, result: 2076, square: square_by_rows };

fn square_by_rows(number: u8) -> Option<Square> {
    square_at(number % 9, number / 9)
}

pub fn is_cbr(head: &[u8]) -> bool {
    head.starts_with(b"CCBridge Record\0")
}

pub fn read(file: &[u8]) -> Result<Record, Problem> {
    let layout = match file.get(19).filter(|_| is_cbr(file)).ok_or(CUT_SHORT)? {
        1 => VERSION_1,
        2 => VERSION_2,
        _ => return Err(Problem::Malformed("only versions 1 and 2 of CBR are known")),
    };
    let (header, mut tree) = file.split_at_checked(layout.result + TREE).ok_or(CUT_SHORT)?;
    let fields = &header[layout.result..];
    let root = read_node(&mut tree, &layout).ok_or(CUT_SHORT)?;
    let mut has_more = root.links.has_reply;

    let first = read_node(&mut { tree }, &layout).filter(|_| has_more).and_then(|node| node.mv);
    let side = if fields[SIDE] == 2 { Side::Black } else { Side::Red };
    let board = &fields[BOARD..][..Square::COUNT];
    if board.iter().any(|&code| code != 0 && piece(code).is_none()) {
        return Err(CUT_SHORT);
    }
    let pieces = (0..).map(square_by_rows).zip(board.iter().map(|&code| piece(code)));
    let mut builder = Builder::new(start::from_pieces(pieces, first, side)?);
    builder.comment(&text(root.comment));
    while has_more {
        let node = read_node(&mut tree, &layout).ok_or(CUT_SHORT)?;
        has_more = builder.play_linked(node.mv, &text(node.comment), node.links)?;
    }

    let mut record = builder.finish();
    let field = |at: usize, size| text(&header[at - layout.texts_lower_by..][..size]);
    record.set_tags(TEXTS.map(|(tag, at, size)| (tag, field(at, size))));
    record.set_result(result_of_code(fields[0].into()));
    Ok(record)
}

fn piece(code: u8) -> Option<Piece> {
    let letters = [b"RNBAKCP", b"rnbakcp"].get(usize::from(code / 16).checked_sub(1)?).copied()?;
    Piece::from_letter(char::from(*letters.get(usize::from(code % 16).checked_sub(1)?)?))
}

/// UTF-16, up to a zero. What follows that is rubbish.
fn text(field: &[u8]) -> String {
    let units = field.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>())
}

struct Node<'a> {
    mv: Option<Move>,
    links: Links,
    comment: &'a [u8],
}

/// Reads the root, which has no move, or the next move depth first.
fn read_node<'a>(tree: &mut &'a [u8], layout: &Layout) -> Option<Node<'a>> {
    let [flags, _, from, to] = take_array(tree)?;
    Some(Node {
        mv: move_between((layout.square)(from), (layout.square)(to)),
        links: Links { has_reply: flags & 1 == 0, has_alternative: flags & 2 != 0 },
        comment: if flags & 4 == 0 { &[] } else { take_counted(tree)? },
    })
}
