//! Fonts and text layout in any script: which font has a letter, shaping, the order of
//! right-to-left text, and line breaks. Only `system` touches the computer. Uses `file`.

mod face;
mod region;
mod spans;
mod subset;
mod supplied;
mod system;
#[cfg(test)]
mod tests;
mod text_line;
mod wrapping;

pub(crate) use face::{Font, WEIGHT};
pub(crate) use region::Region;
pub(crate) use spans::needs_fallback;
pub(crate) use supplied::add_fallbacks;
pub(crate) use system::installed_with;
pub(crate) use text_line::{Cluster, TextLine, printable};
pub(crate) use wrapping::wrap;
