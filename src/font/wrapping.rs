//! Breaks a text into lines, where Unicode allows a break.

use super::{TextLine, printable};

/// `text` in lines of at most `ems`. A word that is wider by itself is broken.
pub fn wrap(text: &str, ems: f64) -> Vec<TextLine> {
    let paragraphs = text.trim().lines().flat_map(|paragraph| {
        let paragraph = printable(paragraph);
        let words: Vec<_> = paragraph.split(' ').filter(|word| !word.is_empty()).collect();
        lines(&TextLine::new(&words.join(" ")), ems)
    });
    paragraphs.collect()
}

fn lines(paragraph: &TextLine, ems: f64) -> Vec<TextLine> {
    let (text, mut clusters) = (paragraph.text(), paragraph.clusters());
    clusters.sort_by_key(|cluster| cluster.bytes.start);
    let breaks: Vec<_> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    let (mut lines, mut start) = (Vec::new(), 0);
    let mut end_line = |from: usize, to: usize| {
        lines.push(paragraph.part(from..from + text[from..to].trim_end_matches(' ').len()));
    };
    // The widths of the line so far, and of its last word.
    let (mut used, mut word, mut word_start) = (0.0, 0.0, 0);
    for cluster in clusters {
        let at = cluster.bytes.start;
        if breaks.binary_search(&at).is_ok() {
            (word, word_start) = (0.0, at);
        }
        // A space may hang past the end of a line.
        while used + cluster.width > ems + 1e-6 && at > start && !text[at..].starts_with(' ') {
            if word_start <= start {
                (word, word_start) = (0.0, at);
            }
            end_line(start, word_start);
            (start, used) = (word_start, word);
        }
        used += cluster.width;
        word += cluster.width;
    }
    end_line(start, text.len());
    lines
}
