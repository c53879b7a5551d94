//! A bridge: a deck one storey up, with its rails, its piers, and a ramp at each end that needs one.

use super::builder::Builder;
use super::{BuildError, DEFAULTS, Materials};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, walls};
use crate::grid::{Area, Cell, Direction, Element, HEADROOM, Region, STOREY_HEIGHT, STOREY_STEPS};
use crate::grid::{Grid, Side, Trait, Zone};

/// Where a bridge goes. Its ramps take up to four more cells beyond each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bridge {
    /// What it spans, on the storey of its deck.
    pub deck: Area,
    /// Either way along it.
    pub way: Direction,
}

/// The cells of a deck from side to side.
type Row = Vec<Cell>;

impl Bridge {
    fn rows(self) -> Vec<Row> {
        let (first, width, height) = (self.deck.min(), self.deck.width(), self.deck.height());
        let (way, across, length, lanes) = match self.way {
            Direction::East | Direction::West => (Direction::East, Direction::South, width, height),
            _ => (Direction::South, Direction::East, height, width),
        };
        let row = |nth| (0..lanes).map(|lane| first.steps(way, nth).steps(across, lane)).collect();
        (0..length).map(row).collect()
    }
}

fn moved(row: &Row, way: Direction, steps: i32) -> Row {
    row.iter().map(|cell| cell.steps(way, steps)).collect()
}

impl Dungeon {
    /// Builds `bridge`, and returns the cells of its deck and its ramps. The deck is lengthened to
    /// clear a road or a river that it ends over, and shortened where it ends over a bank. No pier
    /// stands on a road. After an error, the dungeon is as it was.
    pub fn build_bridge(
        &mut self,
        bridge: Bridge,
        materials: &Materials,
    ) -> Result<Region, BuildError> {
        let way = match bridge.way {
            Direction::East | Direction::West => Direction::East,
            _ => Direction::South,
        };
        self.build(materials, |builder| {
            builder.ensure_storey(bridge.deck.min())?;
            builder.ensure_storey(bridge.deck.max().on(bridge.deck.min().level))?;
            let (mut rows, before) = (bridge.rows(), builder.dungeon.grid.clone());
            for outwards in [way.opposite(), way] {
                rows.reverse();
                fit_end(&before, &mut rows, outwards)?;
            }
            builder.deck(&rows, way)?;
            builder.piers(&rows, way);
            for (row, outwards) in [(&rows[0], way.opposite()), (&rows[rows.len() - 1], way)] {
                for &cell in row.iter().filter(|&&cell| !before.block(cell).has_ground()) {
                    builder.approach(cell, outwards)?;
                }
            }
            let built = builder.built.clone();
            for cell in built
                .into_iter()
                .filter(|&cell| !before.block(cell).has_ground() || cell.level < rows[0][0].level)
            {
                builder.rail_bridge(cell, way, rows[0][0].level)?;
            }
            Ok(())
        })
    }
}

/// Moves the last of `rows` off a bank, or on to the far side of the road or the water under it.
fn fit_end(grid: &Grid, rows: &mut Vec<Row>, outwards: Direction) -> Result<(), BuildError> {
    let is_bank = |cell: &Cell| {
        !grid.block(*cell).has_ground()
            && grid.block(cell.below()).elevation() > STOREY_STEPS - HEADROOM
    };
    let first = rows[0][0];
    while rows.pop_if(|row| row.iter().any(is_bank)).is_some() {}
    let last = rows.last().ok_or(BuildError::TooHigh(first.below()))?.clone();
    let lies_over = |steps, one| {
        moved(&last, outwards, steps).iter().any(|&cell| {
            !grid.block(cell).has_ground()
                && !is_bank(&cell)
                && grid.block(cell.below()).ground_traits().has(one)
        })
    };
    let run = |one| (0..).take_while(|&steps| lies_over(steps + 1, one)).count() as i32;
    // A road that goes on for longer than a ramp is the one that leads over the bridge.
    let road =
        Some(run(Trait::Road)).filter(|&run| run < STOREY_STEPS && lies_over(0, Trait::Road));
    let more = run(Trait::BlocksWalking).max(road.unwrap_or(0));
    if last.iter().any(|&cell| !grid.block(cell).has_ground()) {
        rows.extend((1..=more).map(|steps| moved(&last, outwards, steps)));
    }
    Ok(())
}

impl Builder<'_> {
    fn deck(&mut self, rows: &[Row], way: Direction) -> Result<(), BuildError> {
        let was_floor =
            Region::from_iter(rows.iter().flatten().copied().filter(|&it| self.has_ground(it)));
        for &cell in rows.iter().flatten().filter(|&&cell| !was_floor.contains(cell)) {
            self.clear_nature(cell.below(), |it| it.kind().height() > STOREY_HEIGHT);
            self.lay(cell, &self.materials.deck)?;
            for direction in [way, way.opposite()] {
                let far = Side { cell, direction }.flipped();
                if self.has_ground(far.cell) {
                    self.enter(far)?;
                }
            }
        }
        Ok(())
    }

    fn piers(&mut self, rows: &[Row], way: Direction) {
        let Ok(pier) = self.element(&self.materials.pier) else { return };
        let mut previous = None;
        for (nth, row) in rows.iter().enumerate().filter(|_| rows.len() > 2) {
            let from_end = nth.min(rows.len() - 1 - nth) as i32;
            let is_due =
                from_end % DEFAULTS.pier_spacing == 0 && previous.is_none_or(|it| it + 1 < nth);
            if is_due && row.iter().all(|&cell| self.can_carry(cell, way)) {
                for &cell in row {
                    self.clear_nature(cell.below(), |_| true);
                    if self.dungeon.grid.block(cell.below()).stack(Zone::Center).is_empty() {
                        self.put(cell.below(), Zone::Center, pier.clone().with_facing(way));
                    }
                }
                previous = Some(nth);
            }
        }
    }

    /// Whether a pier under `deck` would block no road, doorway, start, or narrow path or stream.
    fn can_carry(&self, deck: Cell, way: Direction) -> bool {
        let (cell, grid) = (deck.below(), &self.dungeon.grid);
        let ground = |cell| grid.block(cell).ground().map(Element::kind);
        let is_doorway = |side| walls::edge_has(&self.dungeon, side, Group::Door);
        self.built.contains(&deck)
            && ground(cell).is_some()
            && !grid.block(cell).ground_traits().has(Trait::Road)
            && !grid.block(cell).holds(Trait::Start)
            && !Side::all(cell).into_iter().any(is_doorway)
            && [way, way.opposite()].into_iter().any(|it| ground(cell.step(it)) == ground(cell))
    }

    /// Joins the `end` of a deck to the floor beyond it, or else by a ramp to the storey below.
    fn approach(&mut self, end: Cell, outwards: Direction) -> Result<(), BuildError> {
        let (grid, first) = (&self.dungeon.grid, end.step(outwards).below());
        let beyond = grid.beyond(end, outwards);
        if self.has_ground(beyond) && beyond.level >= end.level {
            let is_level = grid.floor_steps(beyond).abs_diff(grid.floor_steps(end)) <= 1;
            return is_level.then_some(()).ok_or(BuildError::TooHigh(beyond));
        }
        if first.level != 0 && !self.has_ground(first) {
            return Err(BuildError::NoGround(first));
        }
        for (nth, elevation) in (0..).zip((0..STOREY_STEPS).rev()) {
            let cell = first.steps(outwards, nth);
            self.ensure_storey(cell)?;
            if nth > 0 {
                self.open(Side { cell, direction: outwards.opposite() })?;
            }
            match self.elevation(cell) - elevation {
                1..=2 => break,
                3.. => return Err(BuildError::TooHigh(cell)),
                above => {
                    self.lay(cell, &self.materials.deck)?;
                    self.step(cell, elevation, outwards.opposite())?;
                    if above == 0 {
                        break;
                    }
                }
            }
        }
        let head = Side { cell: first, direction: outwards.opposite() };
        walls::find(&self.dungeon, head, Group::Wall).map_or(Ok(()), |_| self.open(head))
    }

    /// Rails the sides of a cell of a ramp, or of the deck on `level`, that have a drop beside them.
    fn rail_bridge(&mut self, cell: Cell, way: Direction, level: i32) -> Result<(), BuildError> {
        if cell.level < level {
            return self.banisters(cell, way);
        }
        for direction in [way.turned(-1), way.turned(1)] {
            if !self.has_ground(cell.step(direction)) {
                self.rail(Side { cell, direction })?;
            }
        }
        Ok(())
    }
}
