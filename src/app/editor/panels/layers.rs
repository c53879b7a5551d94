//! The dungeon's layers, from the top down, and the settings of the chosen one.

use egui::{Button, RichText, Slider, Ui};
use egui_phosphor::regular as icon;

use super::controls::menu;
use super::form::{self, Field};
use super::{Marks, PanelContext, object, properties};
use crate::app::job::Background;
use crate::app::theme;
use crate::check::LayerAdvice;
use crate::dungeon::{Layer, LayerContent, LayerState, Layers, Role};
use crate::edit::{Command, Editor, LayerEdit, ObjectMode, Options, Tool};
use crate::grid::{Colour, LayerId, Trait};
use crate::path::{Mover, Validator};
use crate::words::capitalised;

const BLOCKED: Colour = Colour::from_hex(0xff4a4a);
const INDENT: f32 = 10.0;
const ROLE_WIDTH: f32 = 104.0;
const OBJECT_LIST_HEIGHT: f32 = 160.0;

#[derive(Default)]
pub(super) struct LayersTab {
    /// Whether the cells that can't be walked on are tinted.
    pub tints: bool,
    advice: Background<Layers, Option<LayerAdvice>>,
}

impl LayersTab {
    /// For a dungeon that has just been opened.
    pub fn new(editor: &Editor) -> Self {
        Self {
            tints: editor.dungeon().layers().iter().any(|layer| layer.guessed),
            advice: Background::default(),
        }
    }

    pub fn mark(&self, marks: &mut Marks, editor: &Editor) {
        let grid = editor.draft().grid();
        if self.tints {
            let is_blocked = |cell| {
                // Collision that is painted over void is no part of the map.
                grid.block(cell).elements().any(|(_, it)| !it.has(Trait::Marker))
                    && !Mover::Walker.admits(cell, grid.block(cell))
            };
            marks.patch(grid.area(), is_blocked, BLOCKED);
            marks.sides(
                |cell, side| {
                    grid.block(cell)
                        .stack(side.into())
                        .iter()
                        .any(|it| editor.draft().details().layers.is_derived(it))
                },
                BLOCKED,
            );
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let layers = &cx.editor.dungeon().details().layers;
        ui.horizontal(|ui| {
            let new = [
                ("Layer", "Add a layer to paint on", LayerContent::Elements),
                (
                    "Object layer",
                    "Add a layer for points, shapes, texts and pictures",
                    LayerContent::Objects { in_order: false },
                ),
            ];
            for (name, hint, holds) in new {
                if ui.button((icon::PLUS, name)).on_hover_text(hint).clicked() {
                    cx.run(Command::AddLayer(holds));
                }
            }
        });
        if layers.iter().all(|it| cx.editor.objects().is_label_layer(it.id)) {
            let text = "Layers sort what you build, so that you can hide, lock or fade it. None is needed.";
            return form::empty_state(ui, icon::STACK, text);
        }
        self.guess(ui, cx, layers);
        ui.spacing_mut().item_spacing.y = 2.0;
        let base =
            layers.iter().position(|it| !it.beneath && it.group.is_none()).unwrap_or(layers.len());
        rows(ui, cx, layers, base..layers.len());
        let none = form::item(
            ui,
            cx.editor.options().layer.is_none(),
            RichText::new("No layer").italics(),
            "",
        );
        if none.on_hover_text("Where things go while no layer is chosen. A Tiled tile goes on a layer that suits it.").clicked() {
            choose(cx, None);
        }
        rows(ui, cx, layers, 0..base);
    }

    /// What was guessed of a Tiled map, and what looks wrong about it.
    fn guess(&mut self, ui: &mut Ui, cx: &mut PanelContext, layers: &Layers) {
        let dungeon = cx.editor.dungeon().clone();
        self.advice.follow(ui.ctx(), layers.clone(), move || LayerAdvice::of(&dungeon));
        if let Some(Some(advice)) = self.advice.latest() {
            form::card(ui, |ui| {
                ui.colored_label(theme::AMBER, format!("{}.", capitalised(&advice.to_string())));
                if form::wide_button(ui, format!("Make it {}", advice.role.name())).clicked() {
                    cx.run(Command::Layer(advice.layer, LayerEdit::Role(advice.role)));
                }
            });
        } else if layers.iter().any(|layer| layer.guessed) {
            ui.weak("Roles are guessed from names and properties. Change any that is wrong.");
        }
        ui.checkbox(&mut self.tints, "Tint blocked cells");
    }
}

fn choose(cx: &mut PanelContext, layer: Option<LayerId>) {
    cx.run(Command::SetOptions(Box::new(Options { layer, ..cx.editor.options().clone() })));
}

/// The layers at `places`, which are whole groups and layers of one group, from the top down.
fn rows(ui: &mut Ui, cx: &mut PanelContext, layers: &Layers, places: std::ops::Range<usize>) {
    let next = |&at: &usize| (at < places.end).then(|| layers.span(at).end);
    let siblings = Vec::from_iter(
        std::iter::successors(Some(places.start), next).filter(|&at| at < places.end),
    );
    for index in siblings.into_iter().rev() {
        let Some(state) = layers.state(layers[index].id) else { continue };
        ui.push_id(layers[index].id, |ui| row(ui, cx, &layers[index], state));
        rows(ui, cx, layers, index + 1..layers.span(index).end);
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, layer: &Layer, state: &LayerState) {
    let (name, is_chosen) = (&layer.name, cx.editor.options().layer == Some(layer.id));
    let has_role = layer.holds_objects()
        || layer.holds_elements() && !cx.editor.dungeon().catalog().tilesets().sets.is_empty();
    let (mut edit, mut is_clicked) = (None, false);
    let role = |ui: &mut Ui| has_role.then(|| role_menu(ui, layer)).flatten();
    let left = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (eye, verb) =
            if layer.hidden { (icon::EYE_SLASH, "Show") } else { (icon::EYE, "Hide") };
        let hides = form::small_button(ui, eye, &format!("{verb} {name}")).clicked();
        let (lock, verb) = if layer.locked {
            (icon::LOCK_SIMPLE, "Unlock")
        } else {
            (icon::LOCK_SIMPLE_OPEN, "Lock")
        };
        let locks = theme::icon_button(ui, lock, &format!("{verb} {name}"), layer.locked, 22.0)
            .on_hover_text(verb)
            .clicked();
        edit = hides
            .then_some(LayerEdit::Hide(!layer.hidden))
            .or(locks.then_some(LayerEdit::Lock(!layer.locked)));
        ui.add_space(INDENT * state.depth.min(4) as f32);
        let symbol = match layer.holds {
            LayerContent::Elements => icon::SQUARES_FOUR,
            LayerContent::Objects { .. } => icon::SHAPES,
            LayerContent::Image { .. } => icon::IMAGE,
            LayerContent::Group => icon::FOLDER_SIMPLE,
        };
        let text = RichText::new(format!("{symbol} {name}"));
        let item = form::item(ui, is_chosen, if state.is_hidden { text.weak() } else { text }, "");
        form::name(&item, &format!("Layer {name}"));
        is_clicked = item.on_hover_text(name).clicked();
    };
    let role = form::split_row(ui, left, role).1;
    if is_clicked {
        choose(cx, Some(layer.id));
    }
    if let Some(edit) = edit.or(role.map(LayerEdit::Role)) {
        cx.run(Command::Layer(layer.id, edit));
    }
    if is_chosen {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            form::card(ui, |ui| settings(ui, cx, layer));
        });
    }
}

fn role_menu(ui: &mut Ui, layer: &Layer) -> Option<Role> {
    let mut chosen = None;
    menu(
        ui,
        &format!("Role of {}", layer.name),
        ROLE_WIDTH,
        capitalised(layer.role.name()),
        |ui| {
            for &role in layer.roles() {
                let about = match (role, layer.holds_objects()) {
                    (Role::Ground, _) => "Can be walked on, over water too",
                    (Role::Road, true) => "Its lines, or its numbered points, are routes",
                    (Role::Road, false) => "Ground that is road",
                    (Role::Water, _) => "Stops walkers",
                    (Role::Solid, _) => "Stops walkers, flyers and sight",
                    (Role::Decoration, _) => "Changes nothing",
                    (Role::Detail, _) => "Decoration, but ground where it lies over void",
                    (Role::Overhead, _) => "Figures pass beneath it",
                };
                if ui
                    .add(Button::selectable(role == layer.role, capitalised(role.name())))
                    .on_hover_text(about)
                    .clicked()
                {
                    chosen = Some(role);
                }
            }
        },
    );
    chosen
}

fn settings(ui: &mut Ui, cx: &mut PanelContext, layer: &Layer) {
    let command = |edit| Command::Layer(layer.id, edit);
    let buttons = [
        (true, icon::TRASH, "Remove the layer, with all that is on it", LayerEdit::Remove),
        (true, icon::ARROW_DOWN, "Lower the layer", LayerEdit::Lower),
        (true, icon::ARROW_UP, "Raise the layer", LayerEdit::Raise),
    ];
    let name = |ui: &mut Ui| Field::new("Layer name", &layer.name, "Its name").bare(ui);
    let (typed, edit) = form::split_row(ui, name, |ui| form::small_buttons(ui, buttons));
    cx.typed(typed, |name| command(LayerEdit::Rename(name)));
    edit.into_iter().for_each(|edit| cx.run(command(edit)));
    form::row(ui, "Opacity", |ui| {
        let mut percent = (layer.opacity * 100.0).round() as i32;
        ui.spacing_mut().slider_width = (ui.available_width() - 60.0).max(40.0);
        let slider = ui.add(Slider::new(&mut percent, 0..=100).suffix("%"));
        form::name(&slider, "Opacity");
        if slider.drag_started() {
            cx.run(Command::EndTyping);
        }
        if slider.changed() {
            cx.run(command(LayerEdit::Opacity(f64::from(percent) / 100.0)));
        }
    });
    if let Some(offset) = object::pair(ui, cx, "Offset", layer.offset, 1.0) {
        cx.run(command(LayerEdit::Offset(offset)));
    }
    let mut marks = layer.marks_collision;
    if layer.role == Role::Solid
        && layer.holds_elements()
        && ui
            .checkbox(&mut marks, "Only marks collision")
            .on_hover_text("It isn't shown in play")
            .changed()
    {
        cx.run(command(LayerEdit::MarksCollision(marks)));
    }
    properties::show(ui, cx, &layer.properties, |all| command(LayerEdit::Properties(all)));
    if layer.holds_objects() {
        objects(ui, cx, layer.id);
    }
}

/// The layer's objects, so that those which are hidden or off the map can be reached.
fn objects(ui: &mut Ui, cx: &mut PanelContext, layer: LayerId) {
    let (dungeon, objects) = (cx.editor.dungeon(), cx.editor.objects());
    let own = objects.on_layer(layer);
    ui.spacing_mut().item_spacing.y = 1.0;
    theme::scroll_area(OBJECT_LIST_HEIGHT).show_rows(ui, 22.0, own.len(), |ui, shown| {
        for &index in &own[shown] {
            let Some(object) = dungeon.object(index).map(|it| dungeon.placed(it)) else { continue };
            let is_selected = cx.editor.selected_object() == Some(index);
            if form::item(
                ui,
                is_selected,
                object.title(),
                RichText::new(format!("#{}", object.id)).weak(),
            )
            .clicked()
            {
                let options =
                    Options { object_mode: ObjectMode::Select, ..cx.editor.options().clone() };
                cx.go_to(object.nearest_cell());
                let commands = [
                    Command::SetOptions(Box::new(options)),
                    Command::UseTool(Tool::Object),
                    Command::SelectObject(Some(index)),
                ];
                commands.into_iter().for_each(|command| cx.run(command));
            }
        }
    });
}
