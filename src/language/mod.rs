//! What a player reads, in English and in Simplified Chinese. [`say`] is the catalogue.

pub mod say;

use std::ops::Index;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];
}

/// The same words in each language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

impl Text {
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: impl Phrase) -> Self {
        let (english, chinese): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.english, part.chinese)).unzip();
        let separator = separator.text();
        Self {
            english: english.join(&separator.english),
            chinese: chinese.join(&separator.chinese),
        }
    }
}

impl Index<Language> for Text {
    type Output = str;

    fn index(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Chinese => &self.chinese,
        }
    }
}

/// What can be put into words, and so fill a gap in the catalogue's texts.
pub trait Phrase {
    fn text(&self) -> Text;
}

impl Phrase for Text {
    fn text(&self) -> Text {
        self.clone()
    }
}

impl<T: Phrase + ?Sized> Phrase for &T {
    fn text(&self) -> Text {
        (**self).text()
    }
}

/// Makes phrases of types that are displayed alike in every language.
macro_rules! untranslated {
    ($($type:ty),*) => {$(
        impl $crate::language::Phrase for $type {
            fn text(&self) -> $crate::language::Text {
                $crate::language::Text { english: self.to_string(), chinese: self.to_string() }
            }
        }
    )*};
}
pub(crate) use untranslated;

untranslated!(str, String, u8, u16, u32, u64, usize, f64, std::path::Display<'_>);
