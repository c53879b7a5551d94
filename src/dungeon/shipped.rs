//! The dungeons of `dungeons/`, compiled in so that the program runs from any folder.

use super::Dungeon;

/// A dungeon that comes with the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shipped {
    file_name: &'static str,
    text: &'static str,
}

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(Shipped { file_name: $name, text: include_str!(concat!("../../dungeons/", $name)) }),*]
    };
}

/// Every dungeon that comes with the program.
pub fn shipped() -> &'static [Shipped] {
    shipped![
        "crypt-in-the-pines.ron",
        "heron-keep.ron",
        "kestrel-castle.ron",
        "long-gallery.ron",
        "winding-road.ron",
        "ossuary.ron",
        "tourney-field.ron",
        "last-bridge.ron",
        "mill-cellars.ron",
        "toll-house.ron",
        "founders-rest.ron",
        "bell-foundry.ron",
        "drowned-abbey.ron",
    ]
}

impl Shipped {
    /// The one whose file is called `file_name`, such as `heron-keep.ron`.
    pub fn named(file_name: &str) -> Option<Self> {
        shipped().iter().copied().find(|it| it.file_name == file_name)
    }

    /// The name of its file in the project's `dungeons` folder.
    pub fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// A copy of it.
    pub fn dungeon(&self) -> Dungeon {
        Dungeon::from_text(self.text, self.file_name)
            .unwrap_or_else(|error| panic!("a shipped dungeon is broken: {error}"))
    }
}
