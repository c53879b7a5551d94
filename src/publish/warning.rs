//! What publishing has to say without failing.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::words::listed_up_to;

/// The most things that one warning names.
const MAX_NAMED: usize = 8;

/// Something about a file that the designer should know. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    path: PathBuf,
    text: String,
}

impl Warning {
    pub(super) fn new(path: &Path, text: impl Display) -> Self {
        Self { path: path.to_owned(), text: text.to_string() }
    }

    /// `lead` and the first few of `items`, unless there are none.
    pub(super) fn listing(
        path: &Path,
        lead: &str,
        items: impl IntoIterator<Item = impl Display>,
    ) -> Option<Self> {
        let items = listed_up_to(items.into_iter().map(|it| it.to_string()), MAX_NAMED);
        (!items.is_empty()).then(|| Self::new(path, format!("{lead} {items}")))
    }

    /// The sentence, with only the last part of the file's path.
    pub fn briefly(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        format!("{}: {}", name.display(), self.text)
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.text)
    }
}
