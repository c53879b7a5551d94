//! Grows or shrinks the map on any side, and says what would be lost before it is.

use egui::emath::RectTransform;
use egui::{DragValue, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use egui_phosphor::regular as icon;

use super::{Dialog, footer};
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{EditorContext, actions, form};
use crate::app::job::Background;
use crate::app::{preview, theme};
use crate::dungeon::{Losses, Margins};
use crate::edit::{Command, Editor, Refusal};
use crate::grid::{MAX_SIDE, Size};

const DIAGRAM: Vec2 = vec2(190.0, 150.0);
const FIELD: [f32; 2] = [92.0, 22.0];

struct ResizeDialog {
    margins: Margins,
    losses: Background<Margins, Result<Losses, Refusal>>,
}

pub fn open(cx: &mut EditorContext, margins: Margins) {
    super::open(cx, "Resize the map", ResizeDialog { margins, losses: Background::default() });
}

/// Crops at once if nothing is lost by it, and otherwise says first what would be.
pub fn crop(cx: &mut EditorContext) {
    let loses = |&it: &_| Losses::of(cx.editor().dungeon(), it).is_ok_and(|it| !it.is_empty());
    if let Some(margins) = cx.editor().crop_margins().filter(loses) {
        return open(cx, margins);
    }
    cx.run(Command::Crop { confirmed: false });
    actions::FIT.run(cx);
}

impl ResizeDialog {
    fn sides(&mut self, ui: &mut Ui, map: Size) {
        let shown = self.margins;
        let Margins { north, east, south, west } = &mut self.margins;
        let whole = vec2(ui.available_width(), DIAGRAM.y + 2.0 * (FIELD[1] + 6.0));
        let (_, rect) = ui.allocate_space(whole);
        for (name, cells, align) in [
            ("North", north, egui::Align2::CENTER_TOP),
            ("West", west, egui::Align2::LEFT_CENTER),
            ("East", east, egui::Align2::RIGHT_CENTER),
            ("South", south, egui::Align2::CENTER_BOTTOM),
        ] {
            let value = DragValue::new(cells).range(-MAX_SIDE..=MAX_SIDE).speed(0.2);
            let value =
                value.prefix(format!("{name} ")).custom_formatter(|it, _| format!("{it:+}"));
            let field = ui.place(align.align_size_within_rect(FIELD.into(), rect), value);
            form::name(&field, name);
        }
        let well = |ui: &mut Ui| preview::show(ui, None, None, DIAGRAM, Sense::hover());
        let well = ui.place(Rect::from_center_size(rect.center(), DIAGRAM), well).rect;
        diagram(ui, well.shrink(12.0), map, shown);
    }

    /// The new width and height. A change to those goes on the east and the south.
    fn size(&mut self, ui: &mut Ui, map: Size) {
        let Margins { north, east, south, west } = &mut self.margins;
        for (fixed, free, suffix) in
            [(map.width() + *west, east, " wide"), (map.height() + *north, south, " high")]
        {
            let mut side = fixed + *free;
            let value =
                DragValue::new(&mut side).range(1..=MAX_SIDE).clamp_existing_to_range(false);
            ui.add_sized(FIELD, value.speed(0.2).suffix(suffix));
            *free = side - fixed;
        }
    }
}

impl Dialog for ResizeDialog {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        let map = editor.dungeon().grid().size();
        ui.set_width(DIAGRAM.x + 2.0 * (FIELD[0] + 6.0));
        ui.weak(format!("It is {map}. Add cells on any side, or take them away."));
        self.sides(ui, map);
        ui.add_space(4.0);
        let has_selection = !editor.selection().is_empty();
        let crop = if has_selection { "Crop to the selection" } else { "Crop to what is used" };
        let crop = |ui: &mut Ui| ui.button((icon::CROP, crop));
        if form::split_row(ui, |ui| self.size(ui, map), crop).1.clicked() {
            self.margins = editor.crop_margins().unwrap_or_default();
        }

        let (margins, dungeon) = (self.margins, editor.dungeon().clone());
        self.losses.follow(ui.ctx(), margins, move || Ok(Losses::of(&dungeon, margins)?));
        let (colour, text, verb) = match self.losses.current() {
            None => (theme::FAINT, "Counting what is lost…".to_owned(), "Resize"),
            Some(Err(refusal)) => (theme::RED, refusal.to_string(), "Resize"),
            Some(Ok(it)) if it.is_empty() => (theme::FAINT, "Nothing is lost.".into(), "Resize"),
            Some(Ok(it)) => {
                (theme::AMBER, format!("{} This cuts off {it}.", icon::WARNING), "Resize anyway")
            }
        };
        form::card(ui, |ui| {
            // Room for two lines keeps the dialog still while a number is dragged.
            ui.set_min_height(34.0);
            ui.colored_label(colour, text);
        });
        let is_possible = self.losses.current().is_some_and(Result::is_ok);
        if footer(ui, verb, is_possible && margins != Margins::default()) {
            let resize = Command::Resize { margins, confirmed: true };
            commands.extend([UiCommand::Run(resize), UiCommand::Action(actions::FIT)]);
        }
    }
}

/// The old map and the new from above, with what is cut off in red.
fn diagram(ui: &Ui, within: Rect, map: Size, margins: Margins) {
    let Margins { north, east, south, west } = margins;
    let corner = |x: i32, y: i32| pos2(x as f32, y as f32);
    let old = Rect::from_min_max(corner(0, 0), corner(map.width(), map.height()));
    let new =
        Rect::from_min_max(corner(-west, -north), corner(map.width() + east, map.height() + south));
    let both = old.union(new);
    let size = both.size() * (within.size() / both.size()).min_elem();
    let to_screen = RectTransform::from_to(both, Rect::from_center_size(within.center(), size));
    let [old, new] = [old, new].map(|rect| to_screen.transform_rect(rect));
    ui.painter().rect_filled(old, 0, theme::RED.gamma_multiply(0.35));
    if new.is_positive() {
        ui.painter().rect_filled(new, 0, theme::CHOSEN);
        ui.painter().with_clip_rect(new).rect_filled(old, 0, theme::HOVERED);
        ui.painter().rect_stroke(new, 0, (1.5, theme::GOLD), StrokeKind::Middle);
    }
}
