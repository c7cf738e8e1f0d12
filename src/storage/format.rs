//! The header and checksum of Chuhe's binary files.

/// The name and version with which a binary file starts.
#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static [u8; 8],
    pub version: u32,
    /// What the file is, for errors: "network", "book".
    pub what: &'static str,
}

/// Why bytes are not a file of some [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("it is not a Chuhe {0} file")]
    Foreign(&'static str),
    #[error("its format is version {found}, and this Chuhe reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Format {
    pub const HEADER_LEN: usize = 12;

    pub fn header(self) -> Vec<u8> {
        [&self.name[..], &self.version.to_le_bytes()].concat()
    }

    /// The version found, from `oldest` to this one, and what follows the header.
    pub fn strip_header_since(
        self,
        oldest: u32,
        bytes: &[u8],
    ) -> Result<(u32, &[u8]), FormatError> {
        let rest = bytes.strip_prefix(self.name).ok_or(FormatError::Foreign(self.what))?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        match u32::from_le_bytes(*version) {
            found if (oldest..=self.version).contains(&found) => Ok((found, rest)),
            found => Err(FormatError::Version { found, known: self.version }),
        }
    }

    /// A whole file: the header, `body`, and the body's CRC-32.
    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        [&self.header(), body, &crc32fast::hash(body).to_le_bytes()].concat()
    }

    /// The body of a file that [`Format::seal`] made.
    pub fn unseal(self, bytes: &[u8]) -> Result<&[u8], FormatError> {
        self.unseal_since(self.version, bytes).map(|(_, body)| body)
    }

    /// The version found, from `oldest` to this one, and the body.
    pub fn unseal_since(self, oldest: u32, bytes: &[u8]) -> Result<(u32, &[u8]), FormatError> {
        let (version, rest) = self.strip_header_since(oldest, bytes)?;
        match rest.split_last_chunk() {
            Some((body, crc)) if crc32fast::hash(body).to_le_bytes() == *crc => Ok((version, body)),
            _ => Err(FormatError::Damaged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_versions_is_read() {
        let format = |version| Format { name: b"CHUHETST", version, what: "test" };
        let read = |version| {
            let file = format(version).seal(b"body");
            format(3).unseal_since(2, &file).map(|(found, body)| (found, body.to_vec()))
        };
        assert_eq!([2, 3].map(read), [2, 3].map(|found| Ok((found, b"body".to_vec()))));
        assert_eq!(
            [1, 4].map(read),
            [1, 4].map(|found| Err(FormatError::Version { found, known: 3 }))
        );
    }
}
