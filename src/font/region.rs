//! Which language's forms of the Chinese characters a text should have.

use serde::Deserialize;
use unicode_script::{Script, UnicodeScript};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Region {
    #[default]
    SimplifiedChinese,
    TraditionalChinese,
    Japanese,
    Korean,
}

impl Region {
    /// The region that the other scripts in `text` imply, if any.
    pub fn of_text(text: &str) -> Option<Self> {
        text.chars().filter(|letter| !letter.is_ascii()).find_map(|letter| match letter.script() {
            Script::Hiragana | Script::Katakana => Some(Self::Japanese),
            Script::Hangul => Some(Self::Korean),
            Script::Bopomofo => Some(Self::TraditionalChinese),
            _ => None,
        })
    }

    /// The region of a language tag, such as `zh-TW`.
    pub(super) fn of_locale(tag: &str) -> Self {
        let has = |wanted: &[&str]| tag.split(['-', '_']).any(|part| wanted.contains(&part));
        match () {
            () if has(&["ja"]) => Self::Japanese,
            () if has(&["ko"]) => Self::Korean,
            () if has(&["Hant", "TW", "HK", "MO"]) && !has(&["Hans"]) => Self::TraditionalChinese,
            () => Self::SimplifiedChinese,
        }
    }
}
