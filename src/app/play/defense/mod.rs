//! Tower defense's screen. `input` turns input into commands. `ways`, `guides`, `towers`, `figures`,
//! `fighters`, `abilities`, `spells`, `shots` and `effects` fill the stage, and the rest is drawn over it.

mod abilities;
mod boss_bar;
mod card;
mod compact_card;
mod details;
mod effects;
mod ending;
mod fighters;
mod figures;
mod forks;
mod guides;
mod hints;
mod input;
mod labels;
mod newcomers;
mod particles;
mod portraits;
mod reactions;
mod selection;
mod session_game;
mod shop;
mod shots;
mod sounds;
mod speech;
mod spells;
mod stats;
mod status;
mod storeys;
mod towers;
mod ways;

use egui::epaint::MarginF32;
use egui::{Key, Ui};
use egui_phosphor::regular as icon;

use super::dialogue::DialogueBox;
use super::layout::{self, Arrangement};
use super::session::{Exit, Session, SessionEvent};
use super::{hud, touch};
use crate::app::animation::{self, lights::Lights};
use crate::app::sound::{Sound, Sounds};
use crate::app::thumbnails::Thumbnails;
use crate::app::viewport::{Canvas, Viewport};
use crate::game::Game;
use crate::game::defense::{self, Command, Defense, Event, Refusal};
use crate::grid::{Area, Cell, STOREY_HEIGHT};
use crate::render::{Point, Renderer};
use crate::world::TICKS_PER_SECOND;
use effects::Effects;
use hints::DefenseTutorial;
use labels::{Circle, Labels};
use newcomers::Newcomers;
use selection::Selection;
use storeys::Cutaway;
use ways::Ways;

/// Any farther, and the map is drawn without its figures.
const MIN_ZOOM: f32 = 0.125;
/// The room that is left round the ways, for the panels, the pins and the towers beside them.
const VIEW_MARGIN: MarginF32 =
    MarginF32 { left: 300.0, right: 70.0, top: 90.0, bottom: shop::HEIGHT + 30.0 };
const WIDE_VIEW_MARGIN: MarginF32 =
    MarginF32 { left: 280.0, right: 40.0, top: 100.0, bottom: 110.0 };
const UPRIGHT_VIEW_MARGIN: MarginF32 =
    MarginF32 { left: 24.0, right: 24.0, top: 160.0, bottom: 180.0 };

pub struct DefenseScreen {
    pub(super) session: Session<Defense>,
    pub(super) viewport: Viewport,
    thumbnails: Thumbnails,
    selection: Selection,
    ways: Ways,
    cutaway: Cutaway,
    /// Those that the player can choose from, from the lowest.
    cutaways: Vec<Cutaway>,
    effects: Effects,
    /// Those of the last frame, in which the pointer finds figures.
    labels: Labels,
    newcomers: Newcomers,
    dialogue: DialogueBox,
    tutorial: DefenseTutorial,
    /// The first view waits until the window's size is known.
    has_fitted: bool,
    /// That of a small window. The view is fitted again when a phone is turned.
    small_width: Option<f32>,
    pub(super) sounds: Sounds,
}

/// What the parts of one frame are placed with.
struct DrawContext<'a> {
    game: &'a Defense,
    renderer: &'a mut Renderer,
    /// The cells that may be in view. Nothing outside them is worked on.
    in_view: Area,
}

impl DrawContext<'_> {
    fn floor(&mut self, cell: Cell) -> Point {
        self.renderer.standing_point(self.game.dungeon(), cell)
    }

    /// The point that is `height` above `point`, which is on the ground unless it is between storeys.
    fn above(&mut self, point: defense::FixedPoint, height: f32) -> Point {
        let [x, y] = point.in_cells();
        let (grid, cell) = (self.game.dungeon().grid(), point.cell());
        let in_air = point.z as f32 * STOREY_HEIGHT as f32 / defense::FixedPoint::STOREY as f32;
        let z = match self.floor(cell).z {
            _ if grid.has_storeys() && !grid.block(cell).has_ground() => in_air,
            floor if point.z > defense::FixedPoint::from(cell).z => floor.max(in_air),
            floor => floor,
        };
        Point { x, y, z: z + height }
    }

    /// The game's time, which stops with a pause and runs faster with the speed.
    fn seconds(&self) -> f32 {
        self.game.ticks() as f32 / TICKS_PER_SECOND as f32
    }
}

impl DefenseScreen {
    pub fn new(session: Session<Defense>, turns: i32) -> Box<Self> {
        Box::new(Self {
            ways: Ways::of(session.game()),
            cutaway: Cutaway::best_for(session.game()),
            cutaways: Cutaway::all(session.game().dungeon().grid()),
            newcomers: Newcomers::of(session.game()),
            labels: Labels::default(),
            tutorial: DefenseTutorial::of(session.game()),
            viewport: Viewport::for_play(session.game().dungeon(), MIN_ZOOM, 1.0, turns),
            session,
            thumbnails: Thumbnails::default(),
            selection: Selection::default(),
            effects: Effects::default(),
            dialogue: DialogueBox::default(),
            has_fitted: false,
            small_width: None,
            sounds: Sounds::new(),
        })
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exit> {
        let response = self.viewport.allocate(ui);
        let finger = touch::steer(ui, &mut self.viewport);
        let width = layout::is_small(ui).then(|| ui.ctx().content_rect().width().round());
        let is_turned = std::mem::replace(&mut self.small_width, width) != width;
        if !std::mem::replace(&mut self.has_fitted, true) || is_turned {
            self.fit(ui);
        }
        self.session.notices.raise(floor(ui) + layout::hint_height(ui));
        self.show_words(ui);
        self.take_input(ui, &response);
        finger.into_iter().for_each(|finger| self.take_finger(finger));
        let due = self.session.due(ui);
        self.effects.pass_real_time(self.session.elapsed());
        for _ in 0..due {
            if self.is_talking() {
                break;
            }
            let events = self.session.tick();
            self.effects.pass_tick();
            self.handle(&events);
            let game = self.session.game();
            let is_beat = game.ticks().is_multiple_of(figures::BATTERING_TICKS);
            if is_beat && game.outcome().is_none() && game.mobs().any(|it| it.battering) {
                self.sounds.insert(Sound::Blow);
            }
        }
        self.selection.update_ghost(self.session.game());
        self.draw(ui, canvas);
        self.panels(ui);
        match self.session.overlay(ui)? {
            SessionEvent::Jumped => {
                (self.selection, self.effects) = Default::default();
                self.dialogue.dismiss();
                self.newcomers = Newcomers::of(self.session.game());
                self.ways = Ways::of(self.session.game());
                None
            }
            SessionEvent::Onward => self.next_map(),
            SessionEvent::Exit(exit) => Some(exit),
        }
    }

    /// Shows all of the mobs' ways, clear of the shop, and their ends clear of the messages over it.
    fn fit(&mut self, ui: &Ui) {
        let (ways, grid) = (self.session.game().ways(), self.session.game().dungeon().grid());
        let on_floor = |cell: Cell| Point::above(cell, grid.floor_height(cell) as f32);
        let points = Vec::from_iter(ways.iter().flat_map(|way| &way.cells).copied().map(on_floor));
        let margin = match Arrangement::of(ui) {
            Arrangement::Full => VIEW_MARGIN,
            _ if self.viewport.rect().aspect_ratio() > 1.0 => WIDE_VIEW_MARGIN,
            _ => UPRIGHT_VIEW_MARGIN,
        };
        self.viewport.frame(&points, margin);
        let (room, ends) =
            (hints::usual_room(ui), ways.iter().flat_map(|it| [it.cells.first(), it.cells.last()]));
        if ends.flatten().any(|&end| room.contains(self.viewport.to_screen(on_floor(end)))) {
            let bottom = margin.bottom.max(self.viewport.rect().bottom() - room.top() + 12.0);
            self.viewport.frame(&points, MarginF32 { bottom, ..margin });
        }
    }

    /// The cells that may be in view, on the storeys that are shown.
    fn cells_in_view(&self) -> Area {
        let grid = self.session.game().dungeon().grid();
        // On the screen, a storey is less than two cells high.
        let margin = 2 * (grid.storey_count() - 1) as u16;
        self.viewport.cells_in_view().grown(margin).through(self.cutaway.levels(grid))
    }

    /// Does `command`, or says why not.
    fn command(&mut self, command: Command) {
        self.selection.refused = self.attempt(command).err().or(self.selection.refused);
    }

    fn attempt(&mut self, command: Command) -> Result<(), Refusal> {
        let events = self.session.apply(command)?;
        if command == Command::CallWave {
            self.session.is_paused = false;
        }
        self.selection.ghost = None;
        self.tutorial.note(command);
        self.handle(&events);
        Ok(())
    }

    fn handle(&mut self, events: &[Event]) {
        if events.is_empty() {
            return;
        }
        let (game, in_view) = (self.session.game(), self.cells_in_view());
        let mut context = DrawContext { game, renderer: &mut self.viewport.renderer, in_view };
        for event in events {
            self.effects.handle(event, &mut context);
            self.sounds.extend(sounds::sound_of(event, game));
        }
        let reroutes = |it: &Event| {
            matches!(
                it,
                Event::Built(_)
                    | Event::Sold { .. }
                    | Event::WaveStarted { .. }
                    | Event::Rerouted
                    | Event::DoorBroken(_)
            )
        };
        if events.iter().any(reroutes) {
            (self.ways, self.selection.ghost) = (Ways::of(game), None);
        }
        // The end screen has only the words that came with the end.
        if events.iter().any(|it| matches!(it, Event::Ended(_))) {
            self.dialogue.dismiss();
        }
        for event in events {
            match event {
                Event::Rule(event) => self.tell(event),
                Event::ErrandFailed(refusal) => {
                    self.session.notices.toast(format_args!("The hero gave up: {refusal}."))
                }
                _ => {}
            }
        }
    }

    fn draw(&mut self, ui: &Ui, canvas: &mut Canvas) {
        let now = animation::seconds(ui);
        let (game, in_view) = (self.session.game(), self.cells_in_view());
        let mut context = DrawContext { game, renderer: &mut self.viewport.renderer, in_view };
        let mut stage = self.cutaway.stage(game.dungeon()).styled(animation::style()).at_time(now);
        let (mut labels, mut lights) = (Labels::default(), Lights::default());
        let (selection, effects) = (&self.selection, &self.effects);
        self.ways.add_to(&mut stage, &context, selection, now);
        guides::add(&mut stage, &mut context, &mut labels, &self.ways, selection, self.cutaway);
        abilities::add_warnings(&mut stage, &mut context, &mut labels);
        towers::add(&mut stage, &mut context, &mut labels, effects);
        figures::add_mobs(&mut stage, &mut context, &mut labels, &mut lights, effects);
        fighters::add(&mut stage, &mut context, &mut labels, &mut lights, effects);
        spells::add(&mut stage, &mut context, &mut labels, &mut lights);
        effects.add_to(&mut stage, &mut lights);
        shots::add(&mut stage, &mut context, &mut lights);
        figures::add_scripted_actors(&mut stage, &mut context, &mut lights);
        lights.add_to(&mut stage);
        let is_marked = |who| who == selection.held || Some(who) == selection.pointed;
        for body in labels.bodies.iter().filter(|it| is_marked(it.who)) {
            let (at, colour) = (body.feet, guides::CHOSEN);
            labels.circles.push(Circle { at, radius: 0.42, colour, progress: 0.0 });
        }
        self.viewport.draw(&stage, canvas);
        self.paint_ends(ui);
        labels.paint(ui, &self.viewport, &self.effects);
        self.labels = labels;
    }

    fn panels(&mut self, ui: &Ui) {
        self.status(ui);
        hud::controls(ui, |ui| {
            hud::view_controls(ui, &mut self.viewport);
            if hud::keyed_icon(ui, icon::CORNERS_OUT, "See the whole way", Key::F, false) {
                self.fit(ui);
            }
            hud::separator(ui);
            self.session.controls(ui);
        });
        self.boss_bar(ui);
        // On a phone, the forks need their room.
        if !(self.offers_forks() && layout::is_small(ui)) {
            self.storey_controls(ui);
        }
        // On a phone, a conversation needs their room.
        if !(self.is_talking() && layout::is_small(ui)) {
            let browsed = self.session.takes_commands().then(|| self.shop(ui)).flatten();
            self.card(ui, browsed);
        }
        self.hints(ui);
        self.explain_control(ui);
    }
}

/// How much of the bottom of the screen the panels take.
fn floor(ui: &Ui) -> f32 {
    let cards = hud::floor(ui, &card::PANELS);
    match Arrangement::of(ui) {
        Arrangement::Full => shop::HEIGHT,
        Arrangement::Wide => hud::floor(ui, &["shop", "replay"]).max(cards),
        Arrangement::Narrow => hud::floor(ui, &["shop", "powers", "replay"]).max(cards),
    }
}

/// `ticks` as the whole seconds of a countdown.
fn seconds_of(ticks: u64) -> u64 {
    ticks.div_ceil(TICKS_PER_SECOND.into())
}

#[cfg(test)]
mod tests;
