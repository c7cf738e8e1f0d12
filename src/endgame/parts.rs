//! The body of an endgame file: a list of parts, each after its length in four bytes.

use std::ops::Range;

use crate::storage::{Format, FormatError};

/// Where in a file its parts lie.
pub fn read(format: Format, file: &[u8]) -> Result<Vec<Range<usize>>, FormatError> {
    let (mut parts, mut body, mut end) = (Vec::new(), format.unseal(file)?, Format::HEADER_LEN);
    while !body.is_empty() {
        let (len, rest) = body.split_first_chunk().ok_or(FormatError::Damaged)?;
        let part = u32::from_le_bytes(*len) as usize;
        body = rest.get(part..).ok_or(FormatError::Damaged)?;
        end += len.len() + part;
        parts.push(end - part..end);
    }
    Ok(parts)
}
