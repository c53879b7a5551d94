//! The grammar of messages. Uses no other module.

/// "1 step", or "2 steps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
