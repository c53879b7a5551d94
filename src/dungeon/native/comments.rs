//! Finding the comments that a save would drop.

/// Whether `text`, which is valid RON, has a comment: that is, a slash outside every string.
pub(crate) fn has_comments(text: &str) -> bool {
    let mut rest = text;
    while let Some(found) = rest.find(['/', '"']) {
        let (before, after) = (&rest[..found], &rest[found + 1..]);
        if rest[found..].starts_with('/') {
            return true;
        }
        let unhashed = before.trim_end_matches('#');
        rest = if unhashed.ends_with('r') {
            let closing = format!("\"{}", &before[unhashed.len()..]);
            after.split_once(&closing).map_or("", |(_, rest)| rest)
        } else {
            after_string(after)
        };
    }
    false
}

/// What follows the first quotation mark that isn't escaped.
fn after_string(text: &str) -> &str {
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '"' => break,
            '\\' => _ = letters.next(),
            _ => {}
        }
    }
    letters.as_str()
}
