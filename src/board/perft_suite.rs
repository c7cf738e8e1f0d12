//! Files of positions with their known perft counts: lines of `FEN ; D1 n ; D2 n ...`.

use super::{FenError, Position};

/// One known count.
pub struct PerftCase {
    pub line: usize,
    pub position: Position,
    pub depth: u8,
    pub count: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SuiteError {
    #[error("line {0}: bad FEN: {1}")]
    Fen(usize, FenError),
    #[error("line {0}: expected a depth and a count, such as \"D2 1920\", and found {1:?}")]
    Count(usize, String),
    #[error("line {0}: the position has no count after it, such as \"; D1 44\"")]
    NoCount(usize),
}

/// Reads every count of a suite. `#` starts a comment.
pub fn parse_suite(text: &str) -> Result<Vec<PerftCase>, SuiteError> {
    let mut cases = Vec::new();
    for (line, content) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let content = content.split_once('#').map_or(content, |(before, _)| before);
        let mut fields = content.split(';').map(str::trim).filter(|field| !field.is_empty());
        let Some(fen) = fields.next() else { continue };
        let position: Position = fen.parse().map_err(|why| SuiteError::Fen(line, why))?;
        let before = cases.len();
        for field in fields {
            let (depth, count) =
                parse_count(field).ok_or_else(|| SuiteError::Count(line, field.into()))?;
            cases.push(PerftCase { line, position: position.clone(), depth, count });
        }
        if cases.len() == before {
            return Err(SuiteError::NoCount(line));
        }
    }
    Ok(cases)
}

fn parse_count(field: &str) -> Option<(u8, u64)> {
    let (depth, count) = field.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
    Some((depth.parse().ok()?, count.trim().parse().ok()?))
}
