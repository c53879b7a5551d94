//! One cell's seven stacks of elements.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::traits::Flags;
use super::{Direction, Edge, Element, STOREY_HEIGHT, Trait, Traits};

/// The height of one step of elevation, in units of which a cell is 32 wide.
pub const ELEVATION_STEP: i32 = 12;

/// The most elements that files and the editor put in one zone.
pub const MAX_STACK: usize = 32;

/// A part of a block that holds a stack of elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// The north side: walls, doors, signs and torches.
    North,
    /// The east side.
    East,
    /// The south side.
    South,
    /// The west side.
    West,
    /// Furniture, trees and figures.
    Center,
    /// What hangs or flies above, and markers.
    Top,
    /// Ground, and what raises it.
    Bottom,
}

impl Zone {
    /// All seven.
    pub const ALL: [Self; 7] =
        [Self::North, Self::East, Self::South, Self::West, Self::Center, Self::Top, Self::Bottom];

    /// The side that this zone is on, if it is a side zone.
    pub fn side(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }
}

impl From<Direction> for Zone {
    fn from(side: Direction) -> Self {
        Self::ALL[side as usize]
    }
}

/// What is in one cell: a stack of [`Element`]s, lowest first, in each [`Zone`].
///
/// Clones share their stacks until one changes. The default block is void.
#[derive(Clone)]
pub struct GridBlock(Arc<Stacks>);

#[derive(Clone, Default)]
struct Stacks {
    summary: Summary,
    zones: [Vec<Element>; 7],
    /// See [`GridBlock::raised`].
    raised: OnceLock<GridBlock>,
}

/// What the stacks add up to, kept so that searches never walk them.
#[derive(Clone, Default)]
struct Summary {
    zone_traits: [Traits; 7],
    any_zone: Flags,
    ground: Traits,
    sides: [Edge; 4],
    floor_height: i32,
    walking_cost: u32,
    has_properties: bool,
    has_bends: bool,
    gives_light: bool,
    hash: u64,
}

static VOID: LazyLock<GridBlock> = LazyLock::new(|| {
    let mut block = GridBlock(Arc::default());
    block.change(|_| ());
    block
});

impl GridBlock {
    pub(super) fn void() -> &'static Self {
        &VOID
    }

    /// The elements in `zone`, lowest first.
    pub fn stack(&self, zone: Zone) -> &[Element] {
        &self.0.zones[zone as usize]
    }

    /// The element at `index` in `zone`.
    pub fn get(&self, zone: Zone, index: usize) -> Option<&Element> {
        self.stack(zone).get(index)
    }

    /// Every element, with its zone.
    pub fn elements(&self) -> impl Iterator<Item = (Zone, &Element)> {
        Zone::ALL.into_iter().flat_map(|zone| self.stack(zone).iter().map(move |one| (zone, one)))
    }

    /// Whether the stack in `zone` is below [`MAX_STACK`].
    pub(crate) fn has_room(&self, zone: Zone) -> bool {
        self.stack(zone).len() < MAX_STACK
    }

    /// Whether a stack is past [`MAX_STACK`].
    pub(crate) fn is_overfull(&self) -> bool {
        self.0.zones.iter().any(|stack| stack.len() > MAX_STACK)
    }

    /// Puts `element` on top of the stack in `zone`.
    pub fn push(&mut self, zone: Zone, element: impl Into<Element>) {
        self.edit(zone, |stack| stack.push(element.into()));
    }

    /// Puts `element` at `index` in `zone`, or on top if the stack is shorter.
    pub fn insert(&mut self, zone: Zone, index: usize, element: impl Into<Element>) {
        self.edit(zone, |stack| stack.insert(index.min(stack.len()), element.into()));
    }

    /// Takes out the element at `index` in `zone`.
    pub fn remove(&mut self, zone: Zone, index: usize) -> Option<Element> {
        self.edit(zone, |stack| (index < stack.len()).then(|| stack.remove(index)))
    }

    /// Changes the stack in `zone` in any way.
    pub fn edit<R>(&mut self, zone: Zone, change: impl FnOnce(&mut Vec<Element>) -> R) -> R {
        self.change(|zones| change(&mut zones[zone as usize]))
    }

    /// This block with `element` on top of the stack in `zone`.
    #[must_use]
    pub fn with(mut self, zone: impl Into<Zone>, element: impl Into<Element>) -> Self {
        self.push(zone.into(), element);
        self
    }

    /// This block with what `change` makes of each element.
    pub(crate) fn mapped(&self, change: impl Fn(&Element) -> Element) -> Self {
        self.elements().map(|(zone, element)| (zone, change(element))).collect()
    }

    /// This block with only the elements that `keep` holds for.
    pub(crate) fn filtered(&self, keep: impl Fn(&Element) -> bool) -> Self {
        if self.elements().all(|(_, element)| keep(element)) {
            return self.clone();
        }
        self.elements().filter(|it| keep(it.1)).map(|(zone, it)| (zone, it.clone())).collect()
    }

    /// Whether something fills the cell, as a pillar does, or a wall in a map from Tiled.
    pub(crate) fn is_solid(&self) -> bool {
        let fills = |all: Traits| all.has(Trait::BlocksWalking) && all.has(Trait::BlocksSight);
        fills(self.traits(Zone::Center)) || fills(self.ground_traits())
    }

    /// Whether every zone is empty.
    pub fn is_empty(&self) -> bool {
        self.0.zones.iter().all(Vec::is_empty)
    }

    /// The traits of everything in `zone`, together.
    pub fn traits(&self, zone: Zone) -> Traits {
        self.0.summary.zone_traits[zone as usize]
    }

    /// Whether anything in any zone has `one`.
    pub fn holds(&self, one: Trait) -> bool {
        self.0.summary.any_zone.has(one)
    }

    /// Whether the cell is more than void.
    pub fn has_ground(&self) -> bool {
        self.ground_traits().has(Trait::Ground)
    }

    /// The highest ground in `Bottom`.
    pub fn ground(&self) -> Option<&Element> {
        self.stack(Zone::Bottom).iter().rfind(|element| element.has(Trait::Ground))
    }

    /// The roof over it.
    pub fn roof(&self) -> Option<&Element> {
        self.stack(Zone::Top).iter().rfind(|element| element.has(Trait::Roof))
    }

    /// The traits of the highest ground and of what lies on it. A bridge hides its water.
    pub fn ground_traits(&self) -> Traits {
        self.0.summary.ground
    }

    /// What a step into it costs: the highest [cost](super::Kind::walking_cost) of its highest
    /// ground, of what lies on that, and of all in `Center` but figures. It is at least 1.
    #[inline]
    pub fn walking_cost(&self) -> u32 {
        self.0.summary.walking_cost
    }

    /// The height of the `Bottom` stack, in units: where the sides and `Center` stand.
    pub fn floor_height(&self) -> i32 {
        self.0.summary.floor_height
    }

    /// The height of the `Bottom` stack, in whole steps.
    pub fn elevation(&self) -> i32 {
        self.floor_height() / ELEVATION_STEP
    }

    /// This block as it stands for one who is `storeys` below it: the same, with a higher floor.
    pub(crate) fn raised(&self, storeys: u32) -> &Self {
        (0..storeys).fold(self, |block, _| {
            block.0.raised.get_or_init(|| {
                let mut stacks = Stacks::clone(&block.0);
                stacks.summary.floor_height += STOREY_HEIGHT;
                Self(Arc::new(stacks))
            })
        })
    }

    /// The elements in `zone`, each with the height of its foot in units.
    pub(crate) fn standing(&self, zone: Zone) -> impl Iterator<Item = (&Element, i32)> {
        let base = match zone {
            Zone::Bottom => 0,
            Zone::Top => stacked(self.stack(Zone::Center), self.floor_height())
                .map(|(element, foot)| foot + element.kind().height())
                .fold(self.floor_height(), i32::max),
            _ => self.floor_height(),
        };
        stacked(self.stack(zone), base)
    }

    /// Whether any element has properties.
    pub(crate) fn has_properties(&self) -> bool {
        self.0.summary.has_properties
    }

    /// Whether any element is bent.
    pub(crate) fn has_bends(&self) -> bool {
        self.0.summary.has_bends
    }

    /// Whether any element gives light.
    #[doc(hidden)]
    pub fn gives_light(&self) -> bool {
        self.0.summary.gives_light
    }

    /// This block's half of the edge on `side`.
    pub(crate) fn half_edge(&self, side: Direction) -> Edge {
        self.0.summary.sides[side as usize]
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut [Vec<Element>; 7]) -> R) -> R {
        let stacks = Arc::make_mut(&mut self.0);
        let result = change(&mut stacks.zones);
        (stacks.summary, stacks.raised) = (Summary::of(&stacks.zones), OnceLock::new());
        result
    }
}

fn stacked(stack: &[Element], base: i32) -> impl Iterator<Item = (&Element, i32)> {
    stack.iter().scan(base, |next, element| {
        let foot = *next;
        *next += element.kind().rise();
        Some((element, foot))
    })
}

impl Summary {
    fn of(zones: &[Vec<Element>; 7]) -> Self {
        let together =
            |stack: &[Element]| Traits::union(stack.iter().map(|element| element.kind().traits()));
        let bottom = &zones[Zone::Bottom as usize];
        let ground = bottom.iter().rposition(|element| element.has(Trait::Ground));
        let underfoot = ground.map_or(&[][..], |highest| &bottom[highest..]);
        let in_the_way = zones[Zone::Center as usize].iter().filter(|it| !it.has(Trait::Figure));
        let costs = underfoot.iter().chain(in_the_way).map(|it| it.kind().walking_cost());
        let all = || zones.iter().flatten();
        Self {
            zone_traits: zones.each_ref().map(|stack| together(stack)),
            any_zone: all().fold(Flags::default(), |flags, it| flags | it.kind().traits().flags),
            ground: together(underfoot),
            sides: Direction::ALL.map(|side| Edge::half(&zones[side as usize])),
            floor_height: bottom.iter().map(|element| element.kind().rise()).sum(),
            walking_cost: costs.fold(1, u32::max),
            has_properties: all().any(|element| !element.properties().is_empty()),
            has_bends: all().any(|element| !element.bend().is_straight()),
            gives_light: all().any(|element| element.light().is_some()),
            hash: FxBuildHasher.hash_one(zones),
        }
    }
}

impl Default for GridBlock {
    fn default() -> Self {
        VOID.clone()
    }
}

impl FromIterator<(Zone, Element)> for GridBlock {
    fn from_iter<I: IntoIterator<Item = (Zone, Element)>>(elements: I) -> Self {
        let mut block = Self::default();
        block.change(|zones| {
            elements.into_iter().for_each(|(zone, element)| zones[zone as usize].push(element));
        });
        block
    }
}

impl PartialEq for GridBlock {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.summary.hash == other.0.summary.hash && self.0.zones == other.0.zones)
    }
}

impl Eq for GridBlock {}

impl Hash for GridBlock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.summary.hash);
    }
}

impl fmt::Debug for GridBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.elements()).finish()
    }
}
