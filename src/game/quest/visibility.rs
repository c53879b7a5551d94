//! Discovery: corridors are revealed by sight, and rooms whole.

use super::board::{is_in_sight, is_within};
use super::features::Knowledge;
use super::{ActorId, Event, Quest, Status, Tone};
use crate::grid::{Area, Cell};

/// How near to its cell a text is read, outside rooms.
const TEXT_RADIUS: u32 = 2;

impl Quest {
    /// Whether `target` is in the room of `eye`, or in its line of sight.
    pub(super) fn is_in_view(&self, eye: Cell, target: Cell) -> bool {
        self.board.share_room(eye, target) || self.is_in_line(eye, target, self.rules().sight)
    }

    fn is_in_line(&self, eye: Cell, target: Cell, radius: u32) -> bool {
        is_within(eye, target, radius) && is_in_sight(self.level.grid(), eye, target)
    }

    /// The cells of a square on every storey, but for the empty air of the others.
    pub(super) fn cells_round(
        &self,
        middle: Cell,
        radius: u32,
    ) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.level.grid().clone();
        let square = Area::from(middle).grown(radius as u16).through(grid.levels());
        let cells = grid.size().cells_in(square);
        cells.filter(move |&cell| cell.level == middle.level || !grid.block(cell).is_empty())
    }

    /// The room of `eye`, and the cells in its line of sight within `radius`, row by row.
    pub(super) fn surroundings(&self, eye: Cell, radius: u32) -> Vec<Cell> {
        let near = self.cells_round(eye, radius).filter(|&cell| self.has_seen(cell));
        let mut cells: Vec<_> = near.filter(|&cell| self.is_in_line(eye, cell, radius)).collect();
        cells.extend(self.board.room(eye).unwrap_or_default());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Reveals what `who` can see.
    pub(super) fn look(&mut self, who: ActorId) {
        let (eye, radius) = (self.at(who).cell, self.rules().sight);
        if !self.board.look_from(eye) {
            return;
        }
        let mut cells = Vec::new();
        for cell in self.cells_round(eye, radius) {
            if !self.has_seen(cell) && self.is_in_line(eye, cell, radius) {
                cells.extend(self.see_whole(cell));
            }
        }
        self.reveal(cells);
    }

    /// Reveals what each of the party can see, after a change to the map.
    pub(super) fn party_looks(&mut self) {
        self.party_ids().into_iter().for_each(|who| self.look(who));
    }

    /// Marks `cell` as seen with all of its room, and returns the cells that are new.
    pub(super) fn see_whole(&mut self, cell: Cell) -> Vec<Cell> {
        let mut whole = self.board.room(cell).map_or_else(|| vec![cell], <[Cell]>::to_vec);
        whole.retain(|&cell| self.board.see(cell));
        whole
    }

    /// Tells of `cells`, which have just been seen.
    pub(super) fn reveal(&mut self, cells: Vec<Cell>) {
        if cells.is_empty() {
            return;
        }
        self.state.seen.extend(&cells);
        self.events.push(Event::Revealed(cells));
        self.notice();
    }

    /// Shows the things and the figures that are in the cells which have been seen.
    pub(super) fn notice(&mut self) {
        let in_the_open = self.features_that(Knowledge::Hidden, |feature| {
            feature.is_in_the_open() && feature.cells().any(|it| self.has_seen(it))
        });
        in_the_open.into_iter().for_each(|index| self.learn(index, Knowledge::Known));
        self.wake();
    }

    pub(super) fn wake(&mut self) {
        let mut monsters = Vec::new();
        for who in (0..self.state.actors.len()).map(ActorId) {
            let actor = self.at(who);
            if actor.status != Status::Hidden
                || !self.has_seen(actor.cell)
                || self.is_kept_hidden(actor)
            {
                continue;
            }
            // Someone may stand where a rule brings it in.
            let free = self
                .actor_at(actor.cell)
                .map_or(Some(actor.cell), |_| self.free_cell_near(actor.cell, who));
            let Some(cell) = free else { continue };
            self.at_mut(who).cell = cell;
            if self.has_seen(cell) {
                let actor = self.at_mut(who);
                actor.status = if actor.is_monster() { Status::Standing } else { Status::Bound };
                monsters.extend(actor.is_monster().then(|| actor.title()));
                self.events.push(Event::Appeared { who, cell });
            }
        }
        if !monsters.is_empty() {
            self.say(Tone::Bad, format!("In sight: {}.", monsters.join(", ")));
        }
    }

    /// Reads out the texts that belong where a hero has entered or `has_searched`, once each.
    pub(super) fn read_room(&mut self, hero: Cell, has_searched: bool) {
        let layout = self.layout.clone();
        let radius = if has_searched { self.rules().search } else { TEXT_RADIUS };
        for (index, room) in layout.original.quest().rooms.iter().enumerate() {
            let belongs = match self.board.room(room.cell) {
                Some(_) => self.board.share_room(hero, room.cell),
                None => self.is_in_line(hero, room.cell, radius),
            };
            let (read, text) = match has_searched {
                true => (&mut self.state.searched, &room.searching),
                false => (&mut self.state.entered, &room.entering),
            };
            if belongs && read.insert(index) {
                self.tell(room.cell, text);
            }
        }
    }
}
