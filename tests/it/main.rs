//! The integration tests, in one program so that they link once. Those that need the corpus of
//! other people's files are ignored unless asked for: `cargo test -- --ignored`.

mod assets;
mod browser;
#[cfg(all(feature = "app", target_os = "linux"))]
mod desktop;
mod pictures;
mod places;
mod program;

mod adventure;
mod check;
mod cli;
mod defense;
mod defense_balance;
mod engines;
mod format;
mod frozen;
mod generate;
mod layering;
mod movingai;
mod own_art;
#[cfg(all(feature = "app", target_os = "linux"))]
mod player;
mod png;
mod publish;
mod quest;
mod quest_packs;
mod safety;
#[cfg(all(feature = "app", target_os = "linux"))]
mod saving;
mod shipped;
mod walk;
mod walking_cost;
mod web_player;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window;
