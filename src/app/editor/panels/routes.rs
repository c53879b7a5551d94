//! The routes, the settings and waypoints of the active one, and what the probe has found.

use egui::{Button, Color32, RichText, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, Field};
use super::{Ask, Desk};
use crate::app::theme;
use crate::edit::{Command, Options, RouteEdit, RoutePart, Tool};
use crate::grid::Colour;
use crate::path::{Footing, Mover, Route, Trace};
use crate::words::counted;

const MOVERS: [(Mover, &str); 2] = [(Mover::Walker, "Walker"), (Mover::Flyer, "Flyer")];
const FOOTINGS: [(Footing, &str); 2] = [(Footing::AnyGround, "Any"), (Footing::Road, "Road only")];
const LAPS: [(bool, &str); 2] = [(false, "One way"), (true, "Patrol")];

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (editor, routes) = (desk.editor, desk.editor.dungeon().routes());
    if editor.tool() == Tool::Probe || editor.probe().is_some() {
        form::card(ui, |ui| probe(ui, desk));
    }
    if routes.is_empty() {
        form::nothing(
            ui,
            icon::PATH,
            "Mobs follow routes. With the route tool (P), click on the map to add waypoints.",
        );
    }
    for (index, route) in routes.iter().enumerate() {
        let [red, green, blue] = route.colour.rgb();
        let dot = RichText::new("⏺").color(Color32::from_rgb(red, green, blue));
        let button = Button::selectable(editor.active_route() == Some(index), (dot, &route.name));
        let button = button.right_text(summary(desk.live.trace(index))).truncate();
        if ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            desk.run(Command::ActivateRoute(index));
        }
    }
    if ui.add_sized([ui.available_width(), 22.0], Button::new((icon::PLUS, "New route"))).clicked()
    {
        desk.run(Command::AddRoute);
    }
    if let Some((index, route)) = editor.active_route().and_then(|at| Some((at, routes.get(at)?))) {
        ui.separator();
        ui.push_id(index, |ui| {
            settings(ui, desk, index, route);
            waypoints(ui, desk, index, route);
        });
    }
}

fn length_and_time(steps: usize) -> String {
    let time = match crate::game::walk::mob_step_time().mul_f64(steps as f64).as_secs_f64().round()
        as u64
    {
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

fn settings(ui: &mut Ui, desk: &mut Desk, index: usize, route: &Route) {
    let mut rgb = route.colour.rgb();
    let name = form::row(ui, "Name", |ui| {
        form::from_right(ui, |ui| {
            ui.spacing_mut().interact_size.x = 26.0;
            ui.color_edit_button_srgb(&mut rgb).on_hover_text("Colour");
            Field::new("Name", &route.name, "").bare(ui)
        })
    });
    desk.typed(name, |name| Command::Route(index, RouteEdit::Rename(name)));
    let mut edits = vec![
        (rgb != route.colour.rgb()).then(|| RouteEdit::Recolour(Colour::from_rgb(rgb))),
        form::row(ui, "Mover", |ui| form::choice(ui, route.mover, &MOVERS)).map(RouteEdit::Mover),
        form::row(ui, "Ground", |ui| form::choice(ui, route.footing, &FOOTINGS))
            .map(RouteEdit::Footing),
        form::row(ui, "Goes", |ui| form::choice(ui, route.patrol, &LAPS)).map(RouteEdit::Patrol),
    ];
    for (name, part, area, clear) in [
        ("Start", RoutePart::StartArea, route.start, RouteEdit::ClearStart),
        ("End", RoutePart::EndArea, route.end, RouteEdit::ClearEnd),
    ] {
        let is_armed =
            desk.editor.tool() == Tool::Route && desk.editor.options().route_part == part;
        let text = match area {
            _ if is_armed => "Drag on the map…".to_owned(),
            Some(area) => format!("{}×{} at {}", area.width(), area.height(), area.min()),
            None => format!("Draw {} area", name.to_lowercase()),
        };
        let draw = |ui: &mut Ui| {
            ui.add_sized(
                [ui.available_width() - 2.0, 22.0],
                Button::new(text).selected(is_armed).truncate(),
            )
        };
        let remove = |ui: &mut Ui| {
            form::small_button_if(
                ui,
                area.is_some(),
                icon::X,
                &format!("Remove the {} area", name.to_lowercase()),
            )
        };
        let (draw, removes) = form::row(ui, name, |ui| form::ends(ui, draw, remove));
        edits.push(removes.then_some(clear));
        if draw.clicked() {
            let route_part = if is_armed { RoutePart::Waypoints } else { part };
            desk.run(Command::UseTool(Tool::Route));
            desk.run(Command::SetOptions(
                Options { route_part, ..desk.editor.options().clone() }.into(),
            ));
        }
    }
    let change = |ui: &mut Ui| {
        let reverse = ui.button((icon::ARROWS_LEFT_RIGHT, "Reverse"));
        let pave = ui
            .button((icon::ROAD_HORIZON, "Lay road"))
            .on_hover_text("Paves the way that it takes");
        [
            reverse.clicked().then_some(RouteEdit::Reverse),
            pave.clicked().then_some(RouteEdit::LayRoad),
        ]
    };
    let (changes, remove) =
        form::ends(ui, change, |ui| form::small_button(ui, icon::TRASH, "Delete the route"));
    edits.extend(changes.into_iter().chain([remove.clicked().then_some(RouteEdit::Remove)]));
    edits.into_iter().flatten().for_each(|edit| desk.run(Command::Route(index, edit)));
}

fn waypoints(ui: &mut Ui, desk: &mut Desk, index: usize, route: &Route) {
    let legs = desk.live.trace(index).map_or(&[][..], Trace::legs);
    if let Some(leg) = legs.iter().find(|leg| leg.is_broken()) {
        let by = if route.footing == Footing::Road { " by road" } else { "" };
        let why = match leg.blocked_end() {
            Some(cell) => format!("No mob can get to {cell}{by}."),
            None => format!("There is no way{by} from {} to {}.", leg.from(), leg.to()),
        };
        form::card(ui, |ui| ui.colored_label(theme::RED, why));
    }
    form::section(ui, "Waypoints", |_| ());
    if route.waypoints.is_empty() {
        ui.weak("Click on the map to add the first.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for (at, &cell) in route.waypoints.iter().enumerate() {
        let (number, leg) = (at + 1, legs.get(at + usize::from(route.start.is_some())));
        let onward = match leg.filter(|leg| leg.from() == cell && leg.to() != cell) {
            None => RichText::new(""),
            Some(leg) if leg.is_broken() => RichText::new("no way on").color(theme::RED),
            Some(leg) => RichText::new(counted(leg.cells().len() - 1, "step")).weak(),
        };
        let buttons = |ui: &mut Ui| {
            let removes =
                form::small_button(ui, icon::X, &format!("Delete waypoint {number}")).clicked();
            let inserts = form::small_button_if(
                ui,
                leg.is_some(),
                icon::PLUS,
                &format!("Insert after waypoint {number}"),
            );
            removes
                .then_some(RouteEdit::RemoveWaypoint(at))
                .or(inserts.then_some(RouteEdit::InsertWaypoint(at)))
        };
        let (item, edit) = form::ends(
            ui,
            |ui| form::item(ui, false, format!("{number}.  {cell}"), onward),
            buttons,
        );
        desk.asks.extend(item.clicked().then_some(Ask::LookAt(cell)));
        desk.asks.extend(edit.map(|edit| Ask::Run(Command::Route(index, edit))));
    }
}

fn probe(ui: &mut Ui, desk: &mut Desk) {
    let options = desk.editor.options();
    if let Some(probe_mover) =
        form::row(ui, "Probe", |ui| form::choice(ui, options.probe_mover, &MOVERS))
    {
        desk.run(Command::SetOptions(Options { probe_mover, ..options.clone() }.into()));
    }
    let Some(probed) = desk.live.probed() else {
        ui.weak("Click a cell to see what it reaches.");
        return;
    };
    ui.label(format!("{} reaches {}.", probed.probe.from, counted(probed.reach.count(), "cell")));
    match (probed.probe.to, &probed.path) {
        (Some(to), Some(path)) => ui.label(format!("To {to}: {}.", length_and_time(path.steps()))),
        (Some(to), None) => ui.colored_label(theme::RED, format!("There is no way to {to}.")),
        (None, _) => ui.weak("Click another for the path."),
    };
}
