//! The symbol that a block is given. It follows from the block, so two people who each add a
//! different block to their own copy of a file choose different symbols.

use crate::file;
use crate::grid::{Direction, GridBlock, Trait, Zone};
use crate::random::scramble;
use crate::words::bare;

/// Printable ASCII that needs no escape, less the space and `*`.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    .,:;!?'`^~-_=+|/<>()[]{}#$%&@";

/// How many symbols of two different letters there are.
pub(super) const PAIRS: usize = LETTERS.len() * (LETTERS.len() - 1);

/// How many symbols of one form are tried before the next form.
const TRIES: u64 = 32;

/// Blocks of nothing but one of these have their initial twice, so that open floor looks plain.
const PLAIN_GROUND: [&str; 4] = ["stone", "grass", "road", "water"];

/// Whether `symbol` is one of the [`PAIRS`].
pub(super) fn is_pair(symbol: &str) -> bool {
    matches!(symbol.as_bytes(), [a, b] if a != b && LETTERS.contains(a) && LETTERS.contains(b))
}

/// The symbols for `block`, which is written as `text`, from the best on and without end: its
/// initial and a letter, then any two letters while some are free, and only then longer ones.
pub(super) fn candidates(
    block: &GridBlock,
    text: &str,
    has_free_pairs: bool,
) -> impl Iterator<Item = String> + use<> {
    let first = first_letter(block);
    let is_plain = block.elements().all(|(_, it)| PLAIN_GROUND.contains(&it.kind().name()))
        && block.elements().count() <= 1;
    let plain = is_plain.then(|| String::from_iter([first; 2]).trim_end().to_owned());

    let hash = u64::from(file::crc([text.as_bytes()])) << 32;
    let hashed = (0..).map(move |attempt: u64| {
        let numbers = std::iter::successors(Some(hash + attempt), |&it| Some(scramble(it))).skip(1);
        let letters = numbers.map(|it| char::from(LETTERS[(it % LETTERS.len() as u64) as usize]));
        let count = if has_free_pairs { 1 } else { 2 + (attempt / TRIES) as usize };
        match has_free_pairs && attempt >= TRIES {
            true => letters.take(2).collect(),
            false => std::iter::once(first).chain(letters.take(count)).collect(),
        }
    });
    plain.into_iter().chain(hashed.filter(|symbol: &String| symbol.len() > 2 || is_pair(symbol)))
}

/// [`initial`], but for an obstacle the first letter of its name, so that fewer blocks share one.
fn first_letter(block: &GridBlock) -> char {
    let name = block.stack(Zone::Center).first().map_or("", |element| element.kind().name());
    let letter = bare(name).chars().next();
    match (initial(block), letter.filter(char::is_ascii_alphabetic)) {
        ('O' | 'T', Some(letter)) => letter.to_ascii_uppercase(),
        (initial, _) => initial,
    }
}

/// The character that suggests what `block` mostly is.
pub(super) fn initial(block: &GridBlock) -> char {
    let ground = block.ground_traits();
    let standing =
        [(Trait::Start, '@'), (Trait::Stairs, '>'), (Trait::Door, '+'), (Trait::Figure, '&')];
    if let Some((_, initial)) = standing.into_iter().find(|&(one, _)| block.holds(one)) {
        return initial;
    }
    if block.traits(Zone::Center).has(Trait::BlocksWalking) {
        return if ground.has(Trait::Outdoors) { 'T' } else { 'O' };
    }
    match Direction::ALL.map(|side| block.traits(side.into()).has(Trait::BlocksWalking)) {
        [false, false, false, false] => {}
        [false, _, false, _] => return '|',
        [true, false, false, false] => return '-',
        [false, false, true, false] => return '_',
        [true, false, true, false] => return '=',
        _ => return '#',
    }
    match () {
        () if block.is_empty() => ' ',
        () if !block.has_ground() => '?',
        () if ground.has(Trait::BlocksWalking) => '~',
        () if block.elevation() > 0 => '^',
        () if ground.has(Trait::Road) => ':',
        () if ground.has(Trait::Outdoors) => ',',
        () => '.',
    }
}
