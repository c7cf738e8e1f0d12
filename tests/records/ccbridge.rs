//! CCBridge's records and libraries.

use std::io::Write;

use chuhe::record::Reader;
use encoding_rs::GBK;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::formats::{START, TREE};
use super::{movetext, read_all, read_one, utf16, warnings};

/// `TREE` depth first: ply, squares as file and row, whether it ends a line, whether an alternative
/// follows, comment.
const NODES: [(u16, [u8; 4], bool, bool, &str); 7] = [
    (0, [0, 0, 0, 0], false, false, "开局"),
    (1, [7, 7, 4, 7], false, true, "中炮"),
    (2, [7, 0, 6, 2], true, true, ""),
    (2, [7, 2, 4, 2], false, true, ""),
    (3, [7, 9, 6, 7], true, false, ""),
    (2, [1, 0, 2, 2], true, false, ""),
    (1, [2, 6, 2, 5], true, false, ""),
];

pub fn cbr(version: u8, red: &str) -> Vec<u8> {
    let (red_at, result_at) = if version == 1 { (948, 1820) } else { (1076, 2076) };
    let mut file = vec![0; result_at + 138];
    file[..15].copy_from_slice(b"CCBridge Record");
    file[19] = version;
    let name = utf16(&format!("{red}\0rubbish"), u16::to_le_bytes);
    file[red_at..][..name.len()].copy_from_slice(&name);
    (file[result_at], file[result_at + 36]) = (2, 1);
    for (nth, square) in START.into_iter().enumerate() {
        let kind = [1, 2, 3, 4, 5, 4, 3, 2, 1, 6, 6, 7, 7, 7, 7, 7][nth % 16];
        let at = usize::from(9 * (9 - square % 10) + square / 10);
        file[result_at + 44 + at] = [0x10, 0x20][nth / 16] + kind;
    }
    for (_, [a, b, c, d], ends, forks, comment) in NODES {
        let square = |file, row| if version == 1 { 16 * file + row } else { 9 * row + file };
        let flags = u8::from(ends) | u8::from(forks) << 1 | u8::from(!comment.is_empty()) << 2;
        file.extend([flags, 0, square(a, b), square(c, d)]);
        if !comment.is_empty() {
            file.extend(counted(&utf16(comment, u16::to_le_bytes)));
        }
    }
    file
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

/// A library whose records have these places, which are also their Red players. `None` is deleted.
pub fn cbl(places: &[Option<u32>]) -> Vec<u8> {
    let mut file = vec![0; 66_624];
    file[..15].copy_from_slice(b"CCBridgeLibrary");
    file[60..64].copy_from_slice(&(places.len() as u32 + 1).to_le_bytes());
    let mut blocks = Vec::new();
    for (nth, place) in places.iter().enumerate() {
        let mut record = cbr(2, &place.unwrap_or(0).to_string());
        let (len, count) = (record.len() as u32, 1 + u32::from(nth == 1));
        let slot = [place.map_or(5, |_| 7), place.unwrap_or(0), count, len];
        file.extend(slot.into_iter().flat_map(u32::to_le_bytes).chain([0; 260]));
        record.resize(4096 * count as usize, 0xAA);
        blocks.extend(record);
    }
    [file, vec![0; 276], blocks].concat()
}

/// What the old library holds once it is unpacked.
pub fn unpacked_cbl(games: u32) -> Vec<u8> {
    let string = |text: &str| counted(&GBK.encode(text).0);
    let mut game = START.map(|square| 16 * (square / 10 + 1) + 10 - square % 10).to_vec();
    game.extend([0; 12]);
    game.extend(["梅花谱", "", "", "", "", "", ""].into_iter().flat_map(string));
    game.extend(2_u32.to_le_bytes());
    game.extend(["甲", "", "", "", "开局"].into_iter().flat_map(string));
    game.extend([1].into_iter().chain([b' '; 38]).chain(6_u32.to_le_bytes()));
    for (ply, [a, b, c, d], ..) in &NODES[1..] {
        game.extend(ply.to_le_bytes().into_iter().chain([16 * a + b, 16 * c + d, 0, 0]));
    }
    game.extend(NODES[1..].iter().flat_map(|node| [&GBK.encode(node.4).0, &b"\r\n"[..]].concat()));
    let game = [&(game.len() as u32 + 4).to_le_bytes()[..], &game].concat();
    let head = [string("").repeat(5), vec![b' '; 38], games.to_le_bytes().to_vec(), string("")];
    [head.concat(), game.repeat(games as usize)].concat()
}

pub fn packed_cbl(games: u32) -> Vec<u8> {
    let header = b"CCBridge\x15\0\0\0\x03\0\0\0\0\0\0\0".to_vec();
    let mut packer = ZlibEncoder::new(header, Compression::fast());
    packer.write_all(&unpacked_cbl(games)).unwrap();
    packer.finish().unwrap()
}

pub fn cbf() -> String {
    let node = |(_, [a, b, c, d], ends, forks, comment): (u16, [u8; 4], bool, bool, &str)| {
        let flags = [(ends, " end=\"1\""), (forks, " branch=\"1\"")]
            .map(|(on, text)| if on { text } else { "" });
        format!("<Move value=\"{a}{b}-{c}{d}\"{}><![CDATA[{comment}]]></Move>\n", flags.concat())
    };
    format!(
        "\u{FEFF}<?xml version=\"1.0\"?>\n<ChineseChessRecord>\n<Head><Red>A &amp; B</Red><URL />\
         <RecordResult>2</RecordResult></Head>\n<MoveList>\n{}</MoveList>\n</ChineseChessRecord>\n",
        NODES.map(node).concat()
    )
}

#[test]
fn a_record_of_either_version_keeps_its_tree_and_tags() {
    for version in [1, 2] {
        let file = cbr(version, "吕钦");
        let record = read_one(&file);
        assert_eq!((movetext(&record).as_str(), record.tag("Red")), (TREE, Some("吕钦")));
        for len in [18, 1000, file.len() - 4] {
            assert_eq!(read_all(&file[..len]), ["game 1: the CBR record is damaged or cut short"]);
        }
    }
    assert_eq!(read_all(cbr(3, "")), ["game 1: only versions 1 and 2 of CBR are known"]);
}

#[test]
fn a_record_with_an_empty_board_is_a_heading() {
    let mut file = cbr(2, "");
    file[2120..2210].fill(0);
    assert_eq!(read_all(&file), ["game 1: bad start position: there are moves, but no pieces"]);
    file[2214] |= 1;
    let heading = read_one(&file);
    let pgn = heading.to_pgn(chuhe::record::Notation::Iccs);
    assert!(heading.is_heading() && pgn.contains("[FEN \"9/9/9/9/9/9/9/9/9/9 w - - 0 1\"]"));
    assert_eq!(read_one(pgn), heading);
}

fn red_players(file: &[u8]) -> Vec<String> {
    let red = |game: Result<chuhe::record::Record, _>| game.ok()?.tag("Red").map(str::to_owned);
    Reader::new(file).map(|game| red(game).unwrap_or("error".to_owned())).collect()
}

#[test]
fn a_library_lists_its_live_records_by_their_places() {
    let file = cbl(&[Some(2), Some(0), None, Some(3), Some(1)]);
    assert_eq!(read_all(&file), [TREE; 4]);
    assert_eq!(red_players(&file), ["0", "1", "2", "3"]);
    assert_eq!(red_players(&file[..file.len() - 4096]), ["0", "error", "2", "3"]);
    assert_eq!(read_all(&file[..67_000]), ["game 1: the CBL library is damaged or cut short"]);
}

#[test]
fn a_damaged_record_costs_a_library_only_that_game() {
    let mut file = cbl(&[Some(0), Some(1), Some(2)]);
    let second = file.len() - 3 * 4096;
    file[second] = b'?';
    assert_eq!(red_players(&file), ["0", "error", "2"]);
}

#[test]
fn the_old_library_keeps_its_trees_and_tags() {
    let file = packed_cbl(3);
    assert_eq!(read_all(&file), [TREE; 3]);
    let record = read_one(packed_cbl(1));
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Title", "梅花谱"), ("Annotator", "甲")]);
    let cut = read_all(&file[..file.len() / 2]);
    assert!(cut.last().unwrap().ends_with("the CBL library is damaged or cut short"), "{cut:?}");
}

#[test]
fn cbf_keeps_its_tree_and_tags() {
    let record = read_one(cbf());
    assert_eq!((movetext(&record).as_str(), record.tag("Red")), (TREE, Some("A & B")));
    assert_eq!(read_all(cbf().repeat(2)), [TREE; 2]);
    assert!(
        warnings(cbf().replace("72-42", "72-41"))[0].contains("Black's move 1 (h7e8) is illegal")
    );
    assert!(warnings(cbf().replace(" branch=\"1\"", ""))[0].contains("belong to no line"));
    for (file, cause) in [
        (cbf().replace("</ChineseChessRecord>", ""), "bad XML: it is cut short"),
        (cbf().replace("</Red>", "</Rex>"), "line 3: bad XML"),
        (cbf().replace("77-47", "7747"), "Red's move 1"),
        (cbf().replace("Move ", "Step ").replace("/Move>", "/Step>"), "something other than moves"),
    ] {
        let games = read_all(file);
        assert!(games.len() == 1 && games[0].contains(cause), "{games:?}");
    }
}
