//! As much of RON's syntax as it takes to find its comments and the items that they stand by.
//! It never fails: the text has been parsed already.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
enum TokenKind {
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    /// A name, a number or a string.
    Word,
}

struct Token {
    kind: TokenKind,
    span: Range<usize>,
}

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let (kind, length) = match rest.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => (TokenKind::Comment, rest.lines().next()?.trim_end().len()),
            [b'/', b'*', ..] => (TokenKind::Comment, block_comment_length(rest)),
            [b'(' | b'[' | b'{', ..] => (TokenKind::Open, 1),
            [b')' | b']' | b'}', ..] => (TokenKind::Close, 1),
            [b',', ..] => (TokenKind::Comma, 1),
            [b':', ..] => (TokenKind::Colon, 1),
            [quote @ (b'"' | b'\''), ..] => {
                (TokenKind::Word, quoted_length(rest, char::from(*quote)))
            }
            _ => (TokenKind::Word, word_length(rest)),
        };
        end = start + length;
        Some(Token { kind, span: start..end })
    })
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let step = i64::from(pair == b"/*") - i64::from(pair == b"*/");
        (depth, at) = (depth + step, at + if step == 0 { 1 } else { 2 });
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text[1..].chars();
    while let Some(letter) = letters.next().filter(|&letter| letter != quote) {
        if letter == '\\' {
            letters.next();
        }
    }
    text.len() - letters.as_str().len()
}

/// A raw string, such as `r#"a"#`, is one word.
fn word_length(text: &str) -> usize {
    let is_end = |letter: char| letter.is_whitespace() || "()[]{},:\"'/".contains(letter);
    let end = text.char_indices().skip(1).find(|&(_, letter)| is_end(letter));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let hashes = word.strip_prefix("br").or(word.strip_prefix('r'));
    match (hashes.filter(|it| it.bytes().all(|byte| byte == b'#')), rest.strip_prefix('"')) {
        (Some(hashes), Some(inside)) => {
            let after = inside.split_once(&format!("\"{hashes}")).map_or("", |(_, after)| after);
            text.len() - after.len()
        }
        _ => word.len(),
    }
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| token.kind == TokenKind::Comment).map(|token| &text[token.span])
}

/// `text` with no comments and no layout, so that equal values are mostly written alike.
pub(super) fn compact(text: &str) -> String {
    let mut compact = String::new();
    for Token { kind, span } in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
        if kind == TokenKind::Close && compact.ends_with(", ") {
            compact.truncate(compact.len() - 2);
        }
        compact += &text[span];
        if matches!(kind, TokenKind::Comma | TokenKind::Colon) {
            compact.push(' ');
        }
    }
    compact
}

/// A field, an entry of a map, an element of a list or a tuple, or a whole file's value.
#[derive(Default)]
pub(super) struct RonItem<'a> {
    /// Where it starts in the text that its list was read from.
    pub start: usize,
    /// From its key to the end of its value.
    pub text: &'a str,
    /// What is before its colon.
    pub key: Option<&'a str>,
    /// Where in `text` its value has something between brackets, less the brackets.
    pub inside: Option<Range<usize>>,
    /// The comments above it. An empty one stands for a blank line.
    pub leading: Vec<&'a str>,
    /// The comments after it on its line.
    pub trailing: Vec<&'a str>,
}

impl<'a> RonItem<'a> {
    pub fn inner_text(&self) -> &'a str {
        self.inside.clone().map_or("", |inside| &self.text[inside])
    }

    pub fn value(&self) -> &'a str {
        &self.text[self.key.map_or(0, str::len)..]
    }

    /// We never write `Some`, but a user may.
    pub fn is_wrapped_in_some(&self) -> bool {
        let head = self.inside.as_ref().map(|inside| compact(&self.text[..inside.start]));
        head.is_some_and(|head| head == "Some(" || head.ends_with(" Some("))
    }
}

/// What is between two brackets, or in a whole file.
#[derive(Default)]
pub(super) struct RonList<'a> {
    /// The comments on the line of the opening bracket.
    pub opening: Vec<&'a str>,
    pub items: Vec<RonItem<'a>>,
    /// The comments on lines of their own after the last item.
    pub closing: Vec<&'a str>,
}

impl<'a> RonList<'a> {
    /// Reads one level of `text`. What its items hold is left for later.
    pub fn parse(text: &'a str) -> Self {
        let mut list = Self::default();
        let (mut depth, mut previous_end, mut is_in_item) = (0_usize, 0, false);
        // Comments whose place the next item decides, and whether a line has ended among them.
        let (mut waiting, mut is_on_new_line) = (Vec::new(), false);
        for Token { kind, span } in tokens(text) {
            let line_ends = text[previous_end..span.start].matches('\n').count();
            previous_end = span.end;
            if depth > 0 {
                depth = depth + usize::from(kind == TokenKind::Open)
                    - usize::from(kind == TokenKind::Close);
                if let (0, Some(item)) = (depth, list.items.last_mut()) {
                    item.text = &text[item.start..span.end];
                    item.inside.iter_mut().for_each(|inside| inside.end = span.start - item.start);
                }
                continue;
            }
            if line_ends > 0 && !is_on_new_line {
                list.end_line(&mut waiting);
                is_on_new_line = true;
            }
            if line_ends > 1 && (kind == TokenKind::Comment || !waiting.is_empty()) {
                waiting.push("");
            }
            match kind {
                TokenKind::Comment => waiting.push(&text[span]),
                TokenKind::Comma => is_in_item = false,
                _ => {
                    if !std::mem::replace(&mut is_in_item, true) {
                        list.items.push(RonItem { start: span.start, ..RonItem::default() });
                    }
                    let Some(item) = list.items.last_mut() else { continue };
                    item.leading.append(&mut waiting);
                    item.key = item.key.or((kind == TokenKind::Colon).then_some(item.text));
                    if kind == TokenKind::Colon {
                        // Those in a key have no line of their own to go to.
                        item.leading.extend(comments(item.inner_text()));
                        item.inside = None;
                    }
                    item.text = &text[item.start..span.end];
                    if kind == TokenKind::Open {
                        item.leading.extend(comments(item.inner_text()));
                        item.inside = Some(item.text.len()..item.text.len());
                        depth = 1;
                    }
                    is_on_new_line = false;
                }
            }
        }
        if !is_on_new_line {
            list.end_line(&mut waiting);
        }
        list.closing = waiting;
        list
    }

    /// Gives the comments at the end of a line to what is before them.
    fn end_line(&mut self, comments: &mut Vec<&'a str>) {
        match self.items.last_mut() {
            Some(item) => item.trailing.append(comments),
            None => self.opening.append(comments),
        }
    }
}
