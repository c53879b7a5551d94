//! The routes, the settings and waypoints of the active one, and what the probe has found.

use egui::{Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::controls::menu;
use super::form::{self, Field};
use super::{PanelContext, UiCommand, long_list};
use crate::app::theme;
use crate::catalog::{Group, title};
use crate::dungeon::Mode;
use crate::edit::{Command, Options, RouteEdit, RoutePart, Tool};
use crate::path::{Footing, Mover, Route, Trace};
use crate::words::counted;

const MOVERS: [(Mover, &str); 2] = [(Mover::Walker, "Walker"), (Mover::Flyer, "Flyer")];
const FOOTINGS: [(Footing, &str); 3] =
    [(Footing::AnyGround, "Any"), (Footing::Road, "Road only"), (Footing::ByCost, "By cost")];
const LAPS: [(bool, &str); 2] = [(false, "One way"), (true, "Patrol")];
const TEMPERS: [(bool, &str); 2] = [(false, "Ignores"), (true, "Chases")];

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (editor, routes) = (cx.editor, cx.editor.dungeon().routes());
    if editor.tool() == Tool::Probe || editor.probe().is_some() {
        form::card(ui, |ui| probe(ui, cx));
    }
    if routes.is_empty() {
        let text =
            "Mobs follow routes. With the route tool (P), click on the map to add waypoints.";
        form::empty_state(ui, icon::PATH, text);
    }
    long_list::show(ui, "routes", routes.len(), |ui, index| {
        let route = &routes[index];
        let dot = RichText::new("⏺").color(form::color32(route.colour));
        let button = Button::selectable(editor.active_route() == Some(index), (dot, &route.name));
        let button = button.right_text(summary(cx.analysis.trace(index))).truncate();
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            cx.run(Command::ActivateRoute(index));
        }
    });
    if form::wide_button(ui, (icon::PLUS, "New route")).clicked() {
        cx.run(Command::AddRoute);
    }
    if let Some((index, route)) = editor.active_route().and_then(|at| Some((at, routes.get(at)?))) {
        ui.separator();
        ui.push_id(index, |ui| {
            settings(ui, cx, index, route);
            waypoints(ui, cx, index, route);
        });
    }
}

fn length_and_time(steps: usize) -> String {
    let time = crate::game::walk::mob_step_time().mul_f64(steps as f64);
    let time = match time.as_secs_f64().round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    };
    format!("{}, {time}", counted(steps, "step"))
}

fn summary(trace: Option<&Trace>) -> RichText {
    match trace.map(Trace::length) {
        None => RichText::new("…").weak(),
        Some(None) => RichText::new("broken").color(theme::RED),
        Some(Some(steps)) => RichText::new(length_and_time(steps)).color(theme::TEXT),
    }
}

fn settings(ui: &mut Ui, cx: &mut PanelContext, index: usize, route: &Route) {
    let mut colour = route.colour;
    let name = form::row(ui, "Name", |ui| {
        form::from_right(ui, |ui| {
            ui.spacing_mut().interact_size.x = 26.0;
            form::colour(ui, &mut colour);
            Field::new("Name", &route.name, "").bare(ui)
        })
    });
    cx.typed(name, |name| Command::Route(index, RouteEdit::Rename(name)));
    let mut edits = vec![
        (colour != route.colour).then_some(RouteEdit::Recolour(colour)),
        form::choice_row(ui, "Mover", route.mover, &MOVERS).map(RouteEdit::Mover),
        form::choice_row(ui, "Ground", route.footing, &FOOTINGS).map(RouteEdit::Footing),
        form::choice_row(ui, "Goes", route.patrol, &LAPS).map(RouteEdit::Patrol),
        form::row(ui, "Mob", |ui| mob_menu(ui, cx, route)).map(RouteEdit::Mob),
    ];
    if cx.editor.dungeon().mode() == Mode::Walk || route.chases {
        edits.push(form::choice_row(ui, "Hero", route.chases, &TEMPERS).map(RouteEdit::Chases));
    }
    for (name, part, area, clear) in [
        ("Start", RoutePart::StartArea, route.start, RouteEdit::ClearStart),
        ("End", RoutePart::EndArea, route.end, RouteEdit::ClearEnd),
    ] {
        let is_armed = cx.editor.tool() == Tool::Route && cx.editor.options().route_part == part;
        let text = match area {
            _ if is_armed => "Drag on the map…".to_owned(),
            Some(area) => format!("{}×{} at {}", area.width(), area.height(), area.min()),
            None => format!("Draw {} area", name.to_lowercase()),
        };
        let button = Button::new(text).selected(is_armed).truncate();
        let draw = |ui: &mut Ui| ui.add_sized([ui.available_width() - 2.0, 22.0], button);
        let label = format!("Remove the {} area", name.to_lowercase());
        let remove = |ui: &mut Ui| form::small_button_if(ui, area.is_some(), icon::X, &label);
        let (draw, removes) = form::row(ui, name, |ui| form::split_row(ui, draw, remove));
        edits.push(removes.then_some(clear));
        if draw.clicked() {
            let route_part = if is_armed { RoutePart::Waypoints } else { part };
            cx.run(Command::UseTool(Tool::Route));
            let options = Options { route_part, ..cx.editor.options().clone() };
            cx.run(Command::SetOptions(options.into()));
        }
    }
    let change = |ui: &mut Ui| {
        let reverse = ui.button((icon::ARROWS_LEFT_RIGHT, "Reverse"));
        edits.push(reverse.clicked().then_some(RouteEdit::Reverse));
        let pave = ui.button((icon::ROAD_HORIZON, "Lay road"));
        let pave = pave.on_hover_text("Paves the way that it takes");
        edits.push(pave.clicked().then_some(RouteEdit::LayRoad));
    };
    let remove = |ui: &mut Ui| form::small_button(ui, icon::TRASH, "Delete the route");
    let removes = form::split_row(ui, change, remove).1.clicked();
    edits.push(removes.then_some(RouteEdit::Remove));
    edits.into_iter().flatten().for_each(|edit| cx.run(Command::Route(index, edit)));
}

/// The kind that the route's mobs are to look like, if another is chosen.
fn mob_menu(ui: &mut Ui, cx: &PanelContext, route: &Route) -> Option<Option<String>> {
    const USUAL: &str = "The usual";
    let (catalog, mut mob) = (cx.editor.dungeon().catalog(), route.mob.clone());
    let current = mob.as_deref().map_or(USUAL.to_owned(), title);
    menu(ui, "Mob of the route", ui.available_width(), current, |ui| {
        ui.weak("While a hero walks the map. Waves choose their own.");
        ui.selectable_value(&mut mob, None, USUAL);
        let (added, all) = (catalog.added(), catalog.entries());
        let kinds =
            added.iter().chain(&all[..all.len() - added.len()]).map(|entry| entry.definition());
        for kind in kinds.filter(|kind| kind.group == Group::Figure) {
            ui.selectable_value(&mut mob, Some(kind.name.clone()), kind.title());
        }
    });
    (mob != route.mob).then_some(mob)
}

fn waypoints(ui: &mut Ui, cx: &mut PanelContext, index: usize, route: &Route) {
    let legs = cx.analysis.trace(index).map_or(&[][..], Trace::legs);
    if let Some(leg) = legs.iter().find(|leg| leg.is_broken()) {
        let by = if route.footing == Footing::Road { " by road" } else { "" };
        let why = match leg.blocked_end() {
            Some(cell) => format!("No mob can get to {cell}{by}."),
            None => format!("There is no way{by} from {} to {}.", leg.from(), leg.to()),
        };
        form::error_card(ui, why);
    }
    form::section(ui, "Waypoints", |_| ());
    if route.waypoints.is_empty() {
        ui.weak("Click on the map to add the first.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    long_list::show(ui, "waypoints", route.waypoints.len(), |ui, at| {
        let cell = route.waypoints[at];
        let (number, leg) = (at + 1, legs.get(at + usize::from(route.start.is_some())));
        let onward = match leg.filter(|leg| leg.from() == cell && leg.to() != cell) {
            None => RichText::new(""),
            Some(leg) if leg.is_broken() => RichText::new("no way on").color(theme::RED),
            Some(leg) => RichText::new(counted(leg.cells().len() - 1, "step")).weak(),
        };
        let delete = format!("Delete waypoint {number}");
        let insert = format!("Insert after waypoint {number}");
        let buttons = [
            (true, icon::X, &*delete, RouteEdit::RemoveWaypoint(at)),
            (leg.is_some(), icon::PLUS, &*insert, RouteEdit::InsertWaypoint(at)),
        ];
        let item = |ui: &mut Ui| form::item(ui, false, format!("{number}.  {cell}"), onward);
        let (item, edit) = form::split_row(ui, item, |ui| form::small_buttons(ui, buttons));
        cx.commands.extend(item.clicked().then_some(UiCommand::LookAt(cell)));
        cx.commands.extend(edit.map(|edit| UiCommand::Run(Command::Route(index, edit))));
    });
}

fn probe(ui: &mut Ui, cx: &mut PanelContext) {
    let mut options = cx.editor.options().clone();
    form::set_choice(ui, "Probe", &mut options.probe_mover, &MOVERS);
    form::set_choice(ui, "Ground", &mut options.probe_footing, &FOOTINGS);
    if options != *cx.editor.options() {
        cx.run(Command::SetOptions(options.into()));
    }
    let Some(probed) = cx.analysis.probed() else {
        ui.weak("Click a cell to see what it reaches.");
        return;
    };
    ui.label(format!("{} reaches {}.", probed.probe.from, counted(probed.reach.count(), "cell")));
    match (probed.probe.to, &probed.path) {
        (Some(to), Some(path)) => {
            let cost = probed.cost.filter(|&cost| cost != path.steps());
            let cost = cost.map(|cost| format!(", cost {cost}")).unwrap_or_default();
            ui.label(format!("To {to}: {}{cost}.", length_and_time(path.steps())))
        }
        (Some(to), None) => ui.colored_label(theme::RED, format!("There is no way to {to}.")),
        (None, _) => ui.weak("Click another for the path."),
    };
}
