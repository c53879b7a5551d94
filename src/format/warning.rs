//! What an import or an export has to say without failing.

/// Something that was dropped, approximated or not found. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Warning(String);

impl Warning {
    pub(super) fn new(sentence: impl ToString) -> Self {
        Self(sentence.to_string())
    }

    /// As in "in crypt.tmx, dropped…".
    pub(crate) fn about(self, file: &str) -> Self {
        Self(format!("in {file}, {self}"))
    }

    /// As in "dropped 2 notes outside the map", unless there were none.
    pub(super) fn counted(verb: &str, count: usize, thing: &str, rest: &str) -> Option<Self> {
        (count > 0).then(|| Self(format!("{verb} {} {rest}", crate::words::counted(count, thing))))
    }
}
