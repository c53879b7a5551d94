//! A single picture: the fields that cut it, and those that say what its frames are.

use std::mem::discriminant;

use egui::{DragValue, Ui};

use crate::app::kind_form::{
    SheetView, TerrainMarker, facing_menu, grid, menu, named, playback_menu, remove_button, row,
    spare_height, text_field,
};
use crate::catalog::{Definition, Facing, Frame, Shape};
use crate::import::{
    ClipRow, ClipSpan, KnownLayout, Layout, Sheet, SheetGrid, SheetOptions, Slicing,
};

const HEIGHT: f32 = 230.0;

#[derive(Default)]
pub(super) struct SheetPanel {
    view: SheetView,
    marker: TerrainMarker,
    /// Whether a click takes a frame in or out, rather than moving the anchor.
    picks_frames: bool,
}

impl SheetPanel {
    /// The picture with its frames. `kind` is the one in hand, and `others` have the rest of the frames.
    pub fn picture<'a>(
        &mut self,
        ui: &mut Ui,
        (sheet, cuts): (&Sheet, &[Vec<Frame>]),
        options: &mut SheetOptions,
        kind: Option<&mut Definition>,
        all: impl Iterator<Item = &'a Definition>,
    ) {
        slicing_row(ui, sheet, &mut options.slicing);
        let canvas = self.view.show(ui, &sheet.bitmap, HEIGHT + spare_height(ui));
        let sprite = kind.and_then(|kind| kind.look.sprite_mut());
        if let Layout::Terrain(set) = &mut options.layout {
            let first = all.filter_map(|kind| kind.look.sprite()).next();
            return self.marker.marks(&canvas, set, cuts, first);
        }
        let has_anchor = sprite.as_ref().is_some_and(|it| it.shape != Shape::Texture);
        let picks_frames = self.picks_frames || !has_anchor;
        if let Some(sprite) = sprite {
            let shares_anchor = options.slicing != Slicing::Gaps;
            let strips = |sprite: &crate::catalog::Sprite| {
                Vec::from_iter(sprite.strips().map(|it| it.into_owned()))
            };
            let others = Vec::from_iter(all.filter_map(|kind| kind.look.sprite()).flat_map(strips));
            others
                .iter()
                .filter(|_| !shares_anchor)
                .for_each(|strip| canvas.outline(strip.frame(0)));
            canvas.frames(
                &if shares_anchor { others } else { strips(sprite) },
                sprite,
                !picks_frames,
            );
        }
        for &frame in cuts.iter().flatten().filter(|&&frame| canvas.is_in_view(frame)) {
            let corner = [frame.x, frame.y];
            if picks_frames
                && canvas.response.clicked()
                && canvas.is_pressed(frame)
                && !options.skipped.remove(&corner)
            {
                options.skipped.insert(corner);
            }
            options.skipped.contains(&corner).then(|| canvas.dim(frame));
        }
        ui.horizontal(|ui| {
            ui.weak("A click");
            if has_anchor {
                ui.selectable_value(&mut self.picks_frames, false, "sets the anchor");
            }
            self.picks_frames |= ui.selectable_label(picks_frames, "picks frames").clicked();
            if picks_frames && ui.button("All").clicked() {
                options.skipped.clear();
            }
            if picks_frames && ui.button("None").clicked() {
                options.skipped = cuts.iter().flatten().map(|frame| [frame.x, frame.y]).collect();
            }
        });
    }

    pub fn layout(
        &mut self,
        ui: &mut Ui,
        (sheet, cuts): (&Sheet, &[Vec<Frame>]),
        layout: &mut Layout,
    ) {
        let all = [
            ("Separate things", Layout::Kinds { facings: 1 }),
            ("One thing: rows are facings", Layout::rows_as_facings(sheet, cuts)),
            ("One thing: rows are clips", Layout::rows_as_clips(cuts.len())),
            ("A terrain's tiles", Layout::terrain(sheet, cuts)),
        ];
        let chosen =
            all.iter().find(|it| discriminant(&it.1) == discriminant(layout)).map_or("", |it| it.0);
        grid(ui, "layout", |ui| {
            row(ui, "Frames are", |ui, _| {
                menu(ui, "What the frames are", chosen, 220.0, |ui| {
                    for (name, other) in all {
                        if ui.selectable_label(name == chosen, name).clicked() && name != chosen {
                            *layout = other;
                        }
                    }
                });
            });
            match layout {
                Layout::Kinds { facings } => {
                    row(ui, "Facings", |ui, _| facings_choice(ui, facings))
                }
                Layout::RowsAreFacings { rows, .. } => {
                    row(ui, "Order", |ui, _| order_menu(ui, rows))
                }
                _ => {}
            }
        });
        let columns = cuts.iter().map(Vec::len).fold(1, usize::max);
        match layout {
            Layout::Kinds { .. } => {}
            Layout::RowsAreFacings { rows, clips } => {
                for (chunk, first) in
                    rows.chunks_mut(4).take(16).zip((1..).step_by(4)).filter(|_| cuts.len() > 1)
                {
                    ui.horizontal(|ui| {
                        for (facing, number) in chunk.iter_mut().zip(first..) {
                            ui.weak(format!("Row {number}"));
                            facing_menu(ui, &format!("Facing of row {number}"), facing, "–");
                        }
                    });
                }
                spans(ui, clips, columns);
            }
            Layout::RowsAreClips(rows) => clip_rows(ui, rows),
            Layout::Terrain(set) => self.marker.controls(ui, set, cuts, true),
        }
    }
}

fn slicing_row(ui: &mut Ui, sheet: &Sheet, slicing: &mut Slicing) {
    let whole = sheet.bitmap.size();
    ui.horizontal(|ui| {
        let by_gaps = *slicing == Slicing::Gaps;
        if ui.selectable_label(!by_gaps, "Grid").clicked() && by_gaps {
            *slicing = Slicing::Grid(sheet.likely_grid());
        }
        ui.selectable_value(slicing, Slicing::Gaps, "Gaps")
            .on_hover_text("Cuts round each thing that has clear pixels all round it.");
        if let Slicing::Grid(grid) = slicing {
            for (axis, name) in ["Frame width", "Frame height"].into_iter().enumerate() {
                let sides = SheetGrid::LEAST_SIDE.min(whole[axis])..=whole[axis];
                named(
                    ui.add(
                        DragValue::new(&mut grid.size[axis])
                            .speed(0.3)
                            .range(sides)
                            .update_while_editing(false),
                    ),
                    name,
                )
                .on_hover_text(name);
            }
            for (name, pixels) in [("margin ", &mut grid.margin), ("spacing ", &mut grid.spacing)] {
                ui.add(DragValue::new(pixels).speed(0.1).range(0..=256).prefix(name));
            }
        }
        if ui.button("One frame").on_hover_text("The whole picture is one thing.").clicked() {
            *slicing = Slicing::Grid(SheetGrid::tight(whole));
        }
    });
}

fn facings_choice(ui: &mut Ui, facings: &mut usize) {
    for (count, name, meaning) in [
        (1, "One", "Each frame is a kind of its own."),
        (2, "Two", "Two frames make a kind: facing south, then east."),
        (4, "Four", "Four frames make a kind: facing south, east, north, then west."),
    ] {
        ui.selectable_value(facings, count, name).on_hover_text(meaning);
    }
}

/// Sets all of the rows' facings at once.
fn order_menu(ui: &mut Ui, rows: &mut [Option<Facing>]) {
    menu(ui, "Order of the rows", "Set all rows…", 220.0, |ui| {
        let (first, step) = (
            rows.first().copied().flatten().unwrap_or(Facing::South),
            if rows.len() > 4 { 1 } else { 2 },
        );
        let turning =
            |sign: i32| Vec::from_iter((0..8 / step).map(|nth| first.turned(sign * step * nth)));
        let known = KnownLayout::all()
            .iter()
            .map(|it| (format!("As {} has them", it.name), it.rows.clone()));
        let orders = [
            ("Clockwise from the first".into(), turning(1)),
            ("Anticlockwise from the first".into(), turning(-1)),
        ];
        for (name, order) in orders.into_iter().chain(known) {
            if ui.button(name).clicked() {
                rows.iter_mut().enumerate().for_each(|(at, row)| *row = order.get(at).copied());
            }
        }
    });
}

fn spans(ui: &mut Ui, clips: &mut Vec<ClipSpan>, columns: usize) {
    let mut removed = None;
    egui::Grid::new("spans").min_col_width(0.0).spacing([4.0, 4.0]).show(ui, |ui| {
        ["Clip", "Column", "to", "Plays", "ms"].into_iter().for_each(|name| _ = ui.weak(name));
        ui.end_row();
        for (at, clip) in clips.iter_mut().enumerate() {
            let number = at + 1;
            ui.add_sized([76.0, 20.0], |ui: &mut Ui| {
                text_field(ui, &format!("State of clip {number}"), &mut clip.state, 70.0)
            });
            named(
                ui.add(DragValue::new(&mut clip.first).speed(0.05).range(0..=columns - 1)),
                &format!("First column of clip {number}"),
            );
            named(
                ui.add(DragValue::new(&mut clip.last).speed(0.05).range(clip.first..=columns - 1)),
                &format!("Last column of clip {number}"),
            );
            playback_menu(ui, &format!("Playback of clip {number}"), &mut clip.playback);
            ui.add(DragValue::new(&mut clip.milliseconds).range(1..=u16::MAX));
            removed = removed.or(remove_button(ui, &format!("Remove clip {number}")).then_some(at));
            ui.end_row();
        }
    });
    removed.map(|at| clips.remove(at));
    if ui
        .button("Add a clip")
        .on_hover_text("The games play idle, walk, strike, hit, die and open.")
        .clicked()
    {
        let next = clips.iter().map(|clip| clip.last + 1).max().unwrap_or(0).min(columns - 1);
        let state = crate::app::kind_form::clips::free_state(|name| {
            clips.iter().any(|it| it.state == name)
        });
        clips.push(ClipSpan::new(&state, next, columns - 1));
    }
}

fn clip_rows(ui: &mut Ui, rows: &mut [ClipRow]) {
    egui::Grid::new("rows").min_col_width(0.0).spacing([6.0, 4.0]).show(ui, |ui| {
        for (clip, number) in rows.iter_mut().take(256).zip(1..) {
            ui.weak(format!("Row {number}"));
            ui.add_sized([116.0, 20.0], |ui: &mut Ui| {
                text_field(ui, &format!("State of row {number}"), &mut clip.state, 110.0)
            });
            facing_menu(ui, &format!("Facing of row {number}"), &mut clip.facing, "All");
            ui.add(DragValue::new(&mut clip.milliseconds).range(1..=u16::MAX).suffix(" ms"));
            ui.end_row();
        }
    });
    ui.weak(
        "The games play idle, walk, strike, hit, die and open. A row with no name is left out.",
    );
}
