//! The one typeface of a plan: its letters' widths, and breaking a text into lines.

use std::sync::LazyLock;

use ttf_parser::Face;

pub const FILE: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

pub static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(FILE, 0).expect("the built-in font is sound"));

/// `text` with a space for each character that is no letter, and that XML would refuse.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
}

pub fn has(letter: char) -> bool {
    FACE.glyph_index(letter).is_some()
}

/// In ems. A letter that the font lacks is taken to be square, as Chinese ones are.
pub fn advance(letter: char) -> f64 {
    let units = FACE.glyph_index(letter).and_then(|glyph| FACE.glyph_hor_advance(glyph));
    units.map_or(1.0, |units| f64::from(units) / f64::from(FACE.units_per_em()))
}

/// In ems.
pub fn width(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

/// `text` in lines of at most `ems`. A word that is wider by itself is broken.
pub fn wrap(text: &str, ems: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.trim().lines() {
        let (mut line, mut used) = (String::new(), 0.0);
        for word in paragraph.split_whitespace() {
            let mut gap = (!line.is_empty()).then_some(' ');
            if gap.is_some() && used + advance(' ') + width(word) > ems {
                lines.push(std::mem::take(&mut line));
                (gap, used) = (None, 0.0);
            }
            for letter in gap.into_iter().chain(word.chars()) {
                if !line.is_empty() && used + advance(letter) > ems + 1e-6 {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(letter);
                used += advance(letter);
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_where_they_can() {
        let ems = width("one two") + 0.1;
        assert_eq!(wrap(" one two  three\r\n\nfour ", ems), ["one two", "three", "", "four"]);
        assert_eq!(wrap("龍龍龍龍龍", 2.0), ["龍龍", "龍龍", "龍"]);
    }
}
