//! Walls as pieces. Each edge is cut at its middle, and the halves that meet at a corner make two
//! pieces there: those that run away from the viewer, and the others with their post.

use std::collections::BTreeMap;

use super::{PieceBaker, PieceRole, SpriteGroup, WHOLE};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Side};
use crate::render::compose::DrawItem;

/// A wall that spans less than this share of a cell's width is seen from its end.
const END_ON: f32 = 1.0 / 8.0;

/// By the row and the column of the cell whose north-west corner it is, and whether it is the near one.
#[derive(Default)]
pub(super) struct Corners(BTreeMap<(i32, i32, bool), Corner>);

struct Corner {
    cell: Cell,
    solids: Vec<DrawItem>,
    /// The depth of each half of an edge.
    depths: Vec<f32>,
    post_depth: f32,
    /// The canvas columns at which the halves to its left and to its right end.
    cuts: [Option<i32>; 2],
}

impl Corners {
    fn at(&mut self, cell: Cell, is_near: bool) -> &mut Corner {
        self.0.entry((cell.y, cell.x, is_near)).or_insert_with(|| Corner {
            cell,
            solids: Vec::new(),
            depths: Vec::new(),
            post_depth: 0.0,
            cuts: [None; 2],
        })
    }

    pub fn add_post(
        &mut self,
        baker: &PieceBaker,
        dungeon: &Dungeon,
        cell: Cell,
        post: Vec<DrawItem>,
    ) {
        if !post.is_empty() {
            let corner = self.at(cell, true);
            corner.post_depth = baker.on_plan(dungeon.contours().corner(cell)).y;
            corner.solids.extend(post);
        }
    }

    /// Takes what covers a single edge out of `solids`.
    pub fn add_sides(&mut self, baker: &PieceBaker, dungeon: &Dungeon, solids: &mut Vec<DrawItem>) {
        let side_of = |item: &DrawItem| {
            let place = item.place?;
            Side::of(place)
                .filter(|_| dungeon.grid().element(place).is_some_and(|it| !it.is_large()))
        };
        let items = Vec::from_iter(solids.extract_if(.., |item| side_of(item).is_some()));
        for items in items.chunk_by(|a, b| side_of(a) == side_of(b)) {
            let Some(side) = side_of(&items[0]) else { continue };
            let curve = dungeon.contours().edge(side);
            let [start, first, middle, last, end] =
                [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| baker.on_plan(curve.point(share)));
            let is_end_on = (end.x - start.x).abs() < baker.projection.lens.cell().x * END_ON;
            let halves = side.corners().into_iter().zip([(start, first), (end, last)]);
            for (cell, (own, inner)) in halves {
                if is_end_on && own.y < middle.y {
                    continue;
                }
                let corner = self.at(cell, inner.y >= own.y);
                corner.solids.extend(items);
                corner.depths.push(if is_end_on { middle.y } else { inner.y });
                let is_right = middle.x > own.x;
                let (cut, old) = (middle.x.round() as i32, &mut corner.cuts[usize::from(is_right)]);
                if !is_end_on {
                    *old = Some(
                        old.map_or(cut, |it| if is_right { it.max(cut) } else { it.min(cut) }),
                    );
                }
            }
        }
    }

    /// Their groups, by the rows of their cells.
    pub fn into_rows(self) -> BTreeMap<i32, Vec<(Cell, SpriteGroup)>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for Corner { cell, solids, depths, post_depth, cuts } in self.0.into_values() {
            let mean = depths.iter().sum::<f32>() / depths.len() as f32;
            let depth = if depths.is_empty() { post_depth } else { mean };
            let mut group =
                SpriteGroup { solids, ..SpriteGroup::new(PieceRole::Wall, depth.round() as i32) };
            group.window.min.x = cuts[0].unwrap_or(WHOLE.min.x);
            group.window.max.x = cuts[1].unwrap_or(WHOLE.max.x);
            rows.entry(cell.y).or_default().push((cell, group));
        }
        rows
    }
}
