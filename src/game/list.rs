//! Turns the list of games into the types through which the engine holds and calls them.

/// Each line is a [`Mode`](crate::dungeon::Mode), the game's folder, and a sentence for the docs.
/// The folder's `plugin::Settings` implements [`GamePlugin`](crate::dungeon::GamePlugin), and the
/// folder's name is that of its section in a dungeon's file.
macro_rules! games {
    ($($(#[$default:meta])? $mode:ident: $game:ident $about:literal,)*) => {
        $(pub mod $game;)*

        /// What the engine knows of the games.
        pub(crate) mod registry {
            use serde::de::MapAccess;
            use serde::ser::SerializeStruct;
            use serde::{Deserialize, Serialize};

            use crate::catalog::{ExtraFields, GameError, PackData};
            use crate::dungeon::{Difficulty, Dungeon, GamePlugin, LintReport};

            /// The game that a dungeon was made for.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
            #[non_exhaustive]
            pub enum Mode {
                $(#[doc = $about] $(#[$default])? $mode,)*
            }

            impl Mode {
                pub(crate) const ALL: &[Self] = &[$(Self::$mode),*];

                /// Its name in files and on the command line.
                pub(crate) fn name(self) -> &'static str {
                    [$(stringify!($game)),*][self as usize]
                }
            }

            /// Every game's part of one dungeon.
            #[derive(Clone, Debug, Default, PartialEq)]
            pub(crate) struct Sections {
                $(pub $game: super::$game::plugin::Settings,)*
            }

            impl Sections {
                pub fn iter(&self) -> impl Iterator<Item = (Mode, &dyn GamePlugin)> {
                    [$((Mode::$mode, &self.$game as &dyn GamePlugin)),*].into_iter()
                }

                pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn GamePlugin> {
                    [$(&mut self.$game as &mut dyn GamePlugin),*].into_iter()
                }

                pub fn of(&self, mode: Mode) -> &dyn GamePlugin {
                    match mode {
                        $(Mode::$mode => &self.$game,)*
                    }
                }

                // These two are not called through `dyn`, so that the web player, which calls
                // neither, is linked without the lints, the proof, the stocking and the bots.
                pub fn lint(&self, dungeon: &Dungeon, report: &mut LintReport) {
                    match dungeon.mode() {
                        $(Mode::$mode => self.$game.lint(dungeon, report),)*
                    }
                }

                pub fn stock(&self, mode: Mode, dungeon: &mut Dungeon, difficulty: Difficulty, seed: u64) -> Result<(), GameError> {
                    match mode {
                        $(Mode::$mode => self.$game.stock(dungeon, difficulty, seed),)*
                    }
                }

                pub fn paste(&mut self, clip: &Self) {
                    $(self.$game.paste(&clip.$game);)*
                }

                pub fn take_generated(&mut self, mode: Mode, generated: Self) {
                    match mode {
                        $(Mode::$mode => self.$game.take_generated(generated.$game),)*
                    }
                }

                /// Visits each section in which something is set.
                pub fn write_changed(&self, sink: &mut impl crate::dungeon::SectionSink) {
                    $(sink.section(stringify!($game), &self.$game);)*
                }
            }

            impl ExtraFields for Sections {
                fn names() -> Vec<&'static str> {
                    // A game with no settings has no section.
                    let all = [$((stringify!($game), size_of::<super::$game::plugin::Settings>())),*];
                    all.into_iter().filter(|&(_, size)| size > 0).map(|(name, _)| name).collect()
                }

                fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
                    $(if name == stringify!($game) {
                        self.$game = map.next_value()?;
                    })*
                    Ok(())
                }

                fn write<S: SerializeStruct>(&self, sink: &mut S) -> Result<(), S::Error> {
                    $(if size_of_val(&self.$game) > 0 {
                        sink.serialize_field(stringify!($game), &self.$game)?;
                    })*
                    Ok(())
                }
            }

            /// Every game's part of one pack.
            #[derive(Clone, Debug, Default, PartialEq)]
            pub(crate) struct PackSections {
                $(pub $game: <super::$game::plugin::Settings as GamePlugin>::Pack,)*
            }

            impl PackData for PackSections {
                fn validate(&self) -> Result<(), GameError> {
                    $(PackData::validate(&self.$game)?;)*
                    Ok(())
                }

                fn kind_names_mut(&mut self, visit: &mut dyn FnMut(&mut String)) {
                    $(self.$game.kind_names_mut(visit);)*
                }
            }

            impl ExtraFields for PackSections {
                fn names() -> Vec<&'static str> {
                    [$(<super::$game::plugin::Settings as GamePlugin>::Pack::names()),*].concat()
                }

                fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
                    $(self.$game.read(name, map)?;)*
                    Ok(())
                }

                fn write<S: SerializeStruct>(&self, sink: &mut S) -> Result<(), S::Error> {
                    $(self.$game.write(sink)?;)*
                    Ok(())
                }
            }
        }
    };
}
pub(super) use games;
