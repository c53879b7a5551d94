//! The grammar of messages. Uses no other module.

/// "1 step", or "2 steps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c", where `conjunction` is "and".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        only => only.concat(),
    }
}

/// The first `most` of `items`, and a count of the rest: "a, b and 3 more".
pub(crate) fn listed_up_to(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let (named, more) = (Vec::from_iter(items.by_ref().take(most)), items.count());
    listed(named.into_iter().chain((more > 0).then(|| format!("{more} more"))), "and")
}

/// "Title: text", unless there is no text.
pub(crate) fn titled(title: &str, text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| format!("{title}: {}", text.trim()))
}

/// A name without its pack.
pub(crate) fn bare(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// An item's name without its pack and its hyphens.
pub(crate) fn readable(name: &str) -> String {
    bare(name).replace('-', " ")
}

/// The words of a name that someone chose, in lower case and in the singular: `innerWalls_2` has
/// "inner" and "wall".
pub(crate) fn keywords(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty());
    let singular = |word: &str| {
        word.strip_suffix('s').filter(|it| !it.ends_with('s')).unwrap_or(word).to_owned()
    };
    words.map(singular).collect()
}

/// Whether one of the [`keywords`] of `name` is among `words`.
pub(crate) fn mentions(name: &str, words: &[&str]) -> bool {
    keywords(name).iter().any(|word| words.contains(&word.as_str()))
}
