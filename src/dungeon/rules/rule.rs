//! A rule: when, only if, then.

use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::grid::Destination;

/// What happens after an event. Rules name elements by their `id`, and areas by their name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// The event.
    pub when: Trigger,
    /// What must all hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_if: Vec<Condition>,
    /// Whether it runs only the first time that its conditions hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// What is done, in order.
    #[serde(default)]
    pub then: Vec<Action>,
}

impl Rule {
    /// A rule that runs every time, with no conditions.
    pub fn new(when: Trigger, then: Vec<Action>) -> Self {
        Self { when, only_if: Vec::new(), once: false, then }
    }
}

/// An event that sets rules off.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trigger {
    /// Play comes to this level for the first time.
    Started,
    /// A lever is pulled, a figure is spoken to, or anything else is used.
    Used(String),
    /// Someone steps onto an element, or into an area.
    Entered(String),
    /// Someone steps off an element, or out of an area.
    Left(String),
    /// A door or a chest opens, or a lever goes on.
    Opened(String),
    /// A door or a chest closes, or a lever goes off.
    Closed(String),
    /// An element is picked up.
    Taken(String),
    /// The figure with this id dies.
    Died(String),
    /// A figure of this kind dies.
    KindDied(String),
    /// A hero has no health left.
    HeroDied,
    /// The wave with this number starts, counting from 1. 0 stands for every wave.
    WaveStarted(u32),
    /// The wave with this number is over, counting from 1. 0 stands for every wave.
    WaveEnded(u32),
    /// The timer of this name runs out.
    Timer(String),
    /// This many milliseconds have passed on the level, again and again.
    Every(u32),
}

/// Something that holds or doesn't.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Condition {
    /// The flag is set.
    Flag(String),
    /// The player carries the key or the item.
    Has(String),
    /// The door or the chest is open, or the lever is on.
    IsOpen(String),
    /// The element is on the map: neither hidden nor picked up.
    IsShown(String),
    /// The counter has reached this number.
    AtLeast(String, u32),
    /// The condition doesn't hold.
    Not(Box<Condition>),
    /// One of these holds, or more.
    Any(Vec<Condition>),
}

/// Something that a rule, a line of dialogue or a choice does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Opens a door or a chest, whatever its lock, or puts a lever on.
    Open(String),
    /// Closes a door or a chest, or puts a lever off.
    Close(String),
    /// Opens what is closed, and closes what is open.
    Toggle(String),
    /// Puts back an element that is hidden or was picked up.
    Show(String),
    /// Takes an element off the map.
    Hide(String),
    /// Lights a torch, or anything else that gives light.
    Light(String),
    /// Puts a light out.
    Douse(String),
    /// Sets a flag. Flags, counters and what is carried are shared by all levels.
    Set(String),
    /// Clears a flag.
    Clear(String),
    /// Adds to a counter, which stays between 0 and [`Action::MAX_COUNT`].
    Count(String, i32),
    /// Gives the player a key or an item.
    Give(String),
    /// Takes a key or an item from the player.
    Take(String),
    /// Shows a text.
    Say(String),
    /// Begins the dialogue of this name.
    Talk(String),
    /// Starts a timer, or starts it again, to run out in this many milliseconds.
    StartTimer(String, u32),
    /// Stops a timer.
    StopTimer(String),
    /// Makes a spawner send out its mob.
    Spawn(String),
    /// Takes health from whoever set the rule off.
    Hurt(u32),
    /// Gives health back.
    Heal(u32),
    /// Moves whoever set the rule off to an element or an area.
    Teleport(String),
    /// Takes the hero where stairs with this destination would.
    GoToLevel(Destination),
    /// Ends the game as won.
    Win,
    /// Ends the game as lost.
    Lose,
}

impl Action {
    /// The most that a counter holds.
    pub const MAX_COUNT: u32 = 1023;

    /// The element that it opens, closes or toggles.
    pub(crate) fn switched(&self) -> Option<&str> {
        match self {
            Self::Open(id) | Self::Close(id) | Self::Toggle(id) => Some(id),
            _ => None,
        }
    }
}

/// A line in the player's list of things to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// What it says.
    pub text: String,
    /// What must all hold for it to be listed. One that is done is always listed.
    #[serde(skip_serializing_if = "is_default")]
    pub shown_if: Vec<Condition>,
    /// What must all hold for it to be ticked off. With none, it is done when the game is won.
    #[serde(skip_serializing_if = "is_default")]
    pub done_if: Vec<Condition>,
}

impl Goal {
    /// A goal that is listed from the start, and done when the game is won.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
