//! The pictures of the kinds to paint with, by group, with a search and a choice of set.

mod listing;

use egui::style::ScrollAnimation;
use egui::{Align, Key, Panel, Rect, ScrollArea, Sense, StrokeKind};
use egui::{TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::dialogs::kinds;
use super::{EditorContext, form};
use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::catalog::{Entry, Group};
use crate::edit::{Command, Editor, Tool};
use crate::grid::{Element, Footprint, Trait};
use listing::{Filter, Listing, Row, Source};

/// The least width of a tile, and the height of its picture.
const TILE: egui::Vec2 = vec2(64.0, 56.0);
/// Rows that are farther than this out of view only take their room.
const MARGIN: f32 = 2000.0;
const GAP: f32 = 4.0;

const GROUPS: [(Group, &str, &str); 11] = [
    (Group::Floor, "Floors", icon::DIAMOND),
    (Group::Wall, "Walls", icon::WALL),
    (Group::Door, "Doors", icon::DOOR),
    (Group::Roof, "Roofs", icon::HOUSE),
    (Group::Fixture, "On walls", icon::FLAME),
    (Group::Prop, "Props", icon::CHAIR),
    (Group::Nature, "Nature", icon::TREE),
    (Group::Figure, "Figures", icon::SKULL),
    (Group::Tower, "Towers", icon::CASTLE_TURRET),
    (Group::Hanging, "Hanging", icon::LAMP_PENDANT),
    (Group::Marker, "Markers", icon::FLAG),
];

#[derive(Default)]
pub struct Palette {
    search: String,
    source: Source,
    listing: Listing,
    /// That of the menu that was last open.
    menu_listing: Listing,
    wants_focus: bool,
    /// The brush's kind when the groups were last drawn.
    last_kind: Option<String>,
}

impl Palette {
    pub fn focus_search(&mut self) {
        self.search.clear();
        self.wants_focus = true;
    }
}

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    if !cx.layout().palette {
        return;
    }
    let panel =
        Panel::left("palette").default_size(cx.layout().palette_width).size_range(160.0..=460.0);
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(8);
    let shown = panel.frame(frame).show(ui, |ui| {
        let enters = search_field(ui, &mut cx.screen.palette);
        source_menu(ui, cx);
        let jump = group_buttons(ui, cx);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| groups(ui, cx, jump, enters));
    });
    if !ui.input(|input| input.pointer.any_down()) {
        cx.layout_mut().palette_width = shown.response.rect.width().round();
    }
}

/// One group by itself, for a menu.
pub fn picker(ui: &mut Ui, cx: &mut EditorContext, group: Group) {
    ui.set_width(4.0 * (TILE.x + 2.0 * GAP));
    let catalog = cx.editor().dungeon().catalog().clone();
    ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
        let rows =
            cx.screen.palette.menu_listing.update(ui, &catalog, Filter::default()).rows(group);
        tiles(ui, cx, &rows, None);
    });
}

/// The choice of set, once there is more than the built-in one.
fn source_menu(ui: &mut Ui, cx: &mut EditorContext) {
    let palette = &mut cx.screen.palette;
    let sources = palette.listing.sources();
    if !sources.contains(&palette.source) {
        palette.source = Source::All;
    }
    if !cx.document.editor.dungeon().catalog().own().is_empty() {
        let list = egui::ComboBox::from_id_salt("set").width(ui.available_width()).truncate();
        let list = list.selected_text(palette.source.to_string()).height(400.0).show_ui(ui, |ui| {
            sources.iter().for_each(|it| {
                _ = ui.selectable_value(&mut palette.source, it.clone(), it.to_string())
            });
        });
        form::name(&list.response, "Set to show");
    }
}

/// Whether Enter was pressed in it.
fn search_field(ui: &mut Ui, palette: &mut Palette) -> bool {
    let field = TextEdit::singleline(&mut palette.search).margin(vec2(7.0, 5.0));
    let field = field.hint_text(format!("{}  Search", icon::MAGNIFYING_GLASS));
    let response = text::edit(ui, field.desired_width(f32::INFINITY), Lines::One);
    form::name(&response, "Palette search");
    if std::mem::take(&mut palette.wants_focus) {
        response.request_focus();
    }
    let left_by = |key| response.lost_focus() && ui.input(|input| input.key_pressed(key));
    if left_by(Key::Escape) {
        palette.search.clear();
    }
    left_by(Key::Enter) && !palette.search.is_empty()
}

/// The group to scroll to.
fn group_buttons(ui: &mut Ui, cx: &mut EditorContext) -> Option<Group> {
    let groups = GROUPS.into_iter().filter(|(group, ..)| *group != Group::Tower);
    let side = (ui.available_width() / groups.clone().count() as f32).floor().min(30.0);
    let mut jump = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (group, title, icon) in groups {
            if theme::icon_button(ui, icon, title, false, side).on_hover_text(title).clicked() {
                cx.screen.palette.search.clear();
                cx.layout_mut().closed_groups.remove(&group);
                jump = Some(group);
            }
        }
    });
    jump
}

fn groups(ui: &mut Ui, cx: &mut EditorContext, jump: Option<Group>, takes_best: bool) {
    let catalog = cx.editor().dungeon().catalog().clone();
    let search = cx.screen.palette.search.to_lowercase();
    // A kind that is selected elsewhere, as by the eyedropper or an import, comes into view.
    let kind = cx.editor().options().kind.clone();
    let before = cx.screen.palette.last_kind.replace(kind.clone());
    let scroll_to = before.is_some_and(|before| before != kind).then_some(kind.as_str());
    let palette = &mut cx.screen.palette;
    if scroll_to.is_some_and(|name| !palette.source.has(name)) {
        palette.source = Source::All;
    }
    let filter = Filter { search: search.clone(), source: palette.source.clone() };
    let best = palette.listing.update(ui, &catalog, filter).best();
    for (group, title, _) in GROUPS {
        let rows = cx.screen.palette.listing.rows(group);
        if rows.is_empty() {
            continue;
        }
        let is_open = !search.is_empty() || !cx.layout().closed_groups.contains(&group);
        let header = egui::CollapsingHeader::new(theme::caption(title)).open(Some(is_open));
        let header =
            header.show_unindented(ui, |ui| tiles(ui, cx, &rows, scroll_to)).header_response;
        if header.clicked() && !cx.layout_mut().closed_groups.remove(&group) {
            cx.layout_mut().closed_groups.insert(group);
        }
        if jump == Some(group) {
            header.scroll_to_me(Some(Align::TOP));
        }
    }
    match best.map(|at| &catalog.entries()[at]) {
        None => drop(ui.weak("Nothing has that name.")),
        Some(best) if takes_best => {
            cx.run(Command::ChooseKind(best.kind().name().to_owned()));
            cx.screen.palette.search.clear();
        }
        Some(_) => {}
    }
}

fn tiles(ui: &mut Ui, cx: &mut EditorContext, rows: &[Row], scroll_to: Option<&str>) {
    let catalog = cx.editor().dungeon().catalog().clone();
    let scroll_to = scroll_to.and_then(|name| catalog.position(name));
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let near = ui.clip_rect().y_range().expand(MARGIN);
    for row in rows {
        let (id, rect) = ui.allocate_space(vec2(ui.available_width(), row.size.y));
        if scroll_to.is_some_and(|at| row.entries.contains(&at)) {
            ui.scroll_to_rect_animation(rect, None, ScrollAnimation::none());
        }
        for (&at, column) in row.entries.iter().zip(0u16..).filter(|_| near.contains(rect.top())) {
            let corner = rect.min + vec2(f32::from(column) * (row.size.x + GAP), 0.0);
            tile(
                ui,
                cx,
                &catalog.entries()[at],
                Rect::from_min_size(corner, row.size),
                id.with(at),
            );
        }
    }
}

fn tile(ui: &mut Ui, cx: &mut EditorContext, entry: &Entry, rect: Rect, id: egui::Id) {
    let response = ui.interact(rect, id, Sense::click());
    let (name, title) = (entry.kind().name(), entry.definition().title());
    let chosen = is_in_use(cx.editor(), name);
    let theme::ButtonColours { fill, ink } = theme::toggle(&response, &title, chosen, theme::TILE);
    if ui.is_rect_visible(rect) {
        let line = if chosen { theme::GOLD } else { fill };
        ui.painter().rect(rect, 6, fill, (1.0, line), StrokeKind::Inside);
        let picture =
            Rect::from_min_size(rect.min + vec2(1.0, 3.0), vec2(rect.width() - 2.0, TILE.y - 3.0));
        let catalog = cx.document.editor.dungeon().catalog();
        cx.services.thumbnails.paint(ui, picture, catalog, &Element::new(entry.kind().clone()));
        ui.painter().galley(
            picture.center_bottom(),
            listing::caption(ui, title, rect.width()),
            ink,
        );
    }
    if name.contains(':')
        && cx.editor().dungeon().catalog().added().iter().any(|it| it.kind().name() == name)
    {
        response.context_menu(|ui| {
            _ = ui.button("Edit this kind…").clicked().then(|| kinds::open(cx, name.to_owned()))
        });
    }
    if response.on_hover_ui(|ui| describe(ui, entry)).clicked() {
        cx.run(Command::ChooseKind(name.to_owned()));
    }
}

/// Whether the active tool builds with the kind called `name`.
fn is_in_use(editor: &Editor, name: &str) -> bool {
    let options = editor.options();
    let used: &[&String] = match editor.tool() {
        Tool::Paint => &[&options.kind],
        Tool::Room => &[&options.floor, &options.wall],
        Tool::Corridor => &[&options.floor, &options.wall, &options.door],
        Tool::Enclose => &[&options.wall],
        Tool::Scatter => &[&options.scatter],
        _ => &[],
    };
    used.iter().any(|used| *used == name)
}

fn describe(ui: &mut Ui, entry: &Entry) {
    let kind = entry.kind();
    ui.strong(entry.definition().title());
    if let Some((set, _)) = kind.name().split_once(':') {
        ui.weak(format!("Of the set {set}. Right-click to edit it."));
    }
    let Footprint { across, along } = kind.footprint();
    let facts = [
        (kind.has(Trait::BlocksWalking), "Stops walkers".to_owned()),
        (kind.walking_cost() > 1, format!("Walking cost {}", kind.walking_cost())),
        (kind.has(Trait::BlocksFlying), "Stops flyers".to_owned()),
        (kind.has(Trait::BlocksSight), "Blocks sight".to_owned()),
        (kind.light().is_some(), "Gives light".to_owned()),
        (kind.has(Trait::Stacks), "Stacks".to_owned()),
        (kind.footprint() != Footprint::ONE, format!("Covers {across} × {along}")),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).for_each(|(_, fact)| drop(ui.weak(fact)));
}
