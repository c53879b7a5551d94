//! Fonts and the setting of text in any script: which font has a letter, shaping, the order of
//! right-to-left text, and line breaks. Only `system` touches the computer. Uses `file`.

mod face;
mod line;
mod region;
mod spans;
mod system;
#[cfg(test)]
mod tests;
mod wrapping;

pub(crate) use face::{Font, WEIGHT};
pub(crate) use line::{Cluster, Line, printable};
pub(crate) use region::Region;
pub(crate) use system::installed_with;
pub(crate) use wrapping::wrap;
