//! The pictures of the kinds to paint with, by group, with a search.

use egui::style::ScrollAnimation;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, FontId, Key, Panel, Rect, ScrollArea, Sense, StrokeKind};
use egui::{TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{EditorContext, form};
use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::catalog::{Entry, Group};
use crate::edit::{Command, Editor, Tool};
use crate::grid::{Element, Footprint, Trait};

const TILE: egui::Vec2 = vec2(64.0, 72.0);
const CAPTION: f32 = 16.0;
const GAP: f32 = 4.0;

const GROUPS: [(Group, &str, &str); 9] = [
    (Group::Floor, "Floors", icon::DIAMOND),
    (Group::Wall, "Walls", icon::WALL),
    (Group::Door, "Doors", icon::DOOR),
    (Group::Fixture, "On walls", icon::FLAME),
    (Group::Prop, "Props", icon::CHAIR),
    (Group::Nature, "Nature", icon::TREE),
    (Group::Figure, "Figures", icon::SKULL),
    (Group::Hanging, "Hanging", icon::LAMP_PENDANT),
    (Group::Marker, "Markers", icon::FLAG),
];

#[derive(Default)]
pub struct Palette {
    search: String,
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
    let entries = catalog.entries().iter().filter(|entry| entry.definition().group == group);
    let entries = Vec::from_iter(entries);
    ScrollArea::vertical().max_height(400.0).show(ui, |ui| tiles(ui, cx, &entries, None));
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
    let side = (ui.available_width() / GROUPS.len() as f32).floor().min(30.0);
    let mut jump = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (group, title, icon) in GROUPS {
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
    let mut found = Vec::new();
    for (group, title, _) in GROUPS {
        let matches = |entry: &&Entry| {
            let says =
                |word| format!("{} {title}", entry.kind().name()).to_lowercase().contains(word);
            entry.definition().group == group && search.split_whitespace().all(says)
        };
        let entries: Vec<&Entry> = catalog.entries().iter().filter(matches).collect();
        if entries.is_empty() {
            continue;
        }
        let is_open = !search.is_empty() || !cx.layout().closed_groups.contains(&group);
        let header = egui::CollapsingHeader::new(theme::caption(title)).open(Some(is_open));
        let header =
            header.show_unindented(ui, |ui| tiles(ui, cx, &entries, scroll_to)).header_response;
        if header.clicked() && !cx.layout_mut().closed_groups.remove(&group) {
            cx.layout_mut().closed_groups.insert(group);
        }
        if jump == Some(group) {
            header.scroll_to_me(Some(Align::TOP));
        }
        found.extend(entries);
    }
    let is_inexact = |entry: &&Entry| entry.definition().title().to_lowercase() != search.trim();
    match found.into_iter().min_by_key(is_inexact) {
        None => drop(ui.weak("Nothing has that name.")),
        Some(best) if takes_best => {
            cx.run(Command::ChooseKind(best.kind().name().to_owned()));
            cx.screen.palette.search.clear();
        }
        Some(_) => {}
    }
}

fn tiles(ui: &mut Ui, cx: &mut EditorContext, entries: &[&Entry], scroll_to: Option<&str>) {
    let room = ui.available_width() + GAP;
    let columns = (room / (TILE.x + GAP)).floor().max(1.0);
    let size = vec2((room / columns - GAP).floor(), TILE.y);
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    for row in entries.chunks(columns as usize) {
        let shown = ui.horizontal(|ui| row.iter().for_each(|entry| tile(ui, cx, entry, size)));
        if row.iter().any(|entry| Some(entry.kind().name()) == scroll_to) {
            shown.response.scroll_to_me_animation(None, ScrollAnimation::none());
        }
    }
}

fn tile(ui: &mut Ui, cx: &mut EditorContext, entry: &Entry, size: egui::Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (name, title) = (entry.kind().name(), entry.definition().title());
    let chosen = is_in_use(cx.editor(), name);
    let theme::ButtonColours { fill, ink } = theme::toggle(&response, &title, chosen, theme::TILE);
    if ui.is_rect_visible(rect) {
        let line = if chosen { theme::GOLD } else { fill };
        ui.painter().rect(rect, 6, fill, (1.0, line), StrokeKind::Inside);
        let picture = Rect::from_min_max(rect.min + vec2(1.0, 3.0), rect.max - vec2(1.0, CAPTION));
        let catalog = cx.document.editor.dungeon().catalog();
        cx.services.thumbnails.paint(ui, picture, catalog, &Element::new(entry.kind().clone()));
        let mut job = LayoutJob::simple_singleline(title.clone(), FontId::proportional(10.5), ink);
        job.wrap = TextWrapping::truncate_at_width(size.x - 4.0);
        let caption = ui.painter().layout_job(job);
        let place = Align2::CENTER_BOTTOM
            .anchor_size(rect.center_bottom() - vec2(0.0, 3.0), caption.size());
        ui.painter().galley(place.min, caption, ink);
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
    let Footprint { across, along } = kind.footprint();
    let facts = [
        (kind.has(Trait::BlocksWalking), "Stops walkers".to_owned()),
        (kind.has(Trait::BlocksFlying), "Stops flyers".to_owned()),
        (kind.has(Trait::BlocksSight), "Blocks sight".to_owned()),
        (kind.light().is_some(), "Gives light".to_owned()),
        (kind.has(Trait::Stacks), "Stacks".to_owned()),
        (kind.footprint() != Footprint::ONE, format!("Covers {across} × {along}")),
    ];
    facts.into_iter().filter(|(holds, _)| *holds).for_each(|(_, fact)| drop(ui.weak(fact)));
}
