//! A quest's screen. `input` turns input into commands, and the `animator` plays their events;
//! `poses`, `effects` and `guides` fill the stage, and the rest is drawn over it, where `boxes` and
//! the `camera` keep it off the actors. `camp` is the screen between a campaign's quests.

mod actions;
mod aiming;
mod animator;
mod boxes;
mod briefing;
mod camera;
mod camp;
mod clearance;
mod cutaway;
mod dice;
mod effects;
mod floating_text;
mod guides;
mod hints;
mod input;
mod inventory;
mod losses;
mod party;
mod poses;
mod session_game;
mod sheet;
mod skills;
mod status;
mod threats;
mod timing;

use egui::{Color32, Ui};

use super::dialogue::{DialogueBox, DialogueView, Reply};
use super::session::{Exit, Session, SessionEvent};
use super::{hud, layout, touch};
use crate::app::animation;
use crate::app::thumbnails::Thumbnails;
use crate::app::viewport::{Canvas, Viewport};
use crate::game::Game;
use crate::game::quest::{ActorId, Command, Event, Quest, Turn};
use crate::world::{self, RULES_STOPPED, TICKS_PER_SECOND};
use animator::EventAnimator;
use boxes::Boxes;
use briefing::Briefing;
use camera::QuestCamera;
use hints::QuestTutorial;
use input::QuestSelection;
use losses::WoundTally;
use poses::ActorPoses;
use session_game::CampaignRun;

pub use camp::CampScreen;
pub use session_game::screen_of;

const GREEN: Color32 = Color32::from_rgb(0x8c, 0xe0, 0x7c);
const VIOLET: Color32 = Color32::from_rgb(0xd4, 0xb0, 0xff);
const ACTION_BAR_HEIGHT: f32 = 112.0;
const ZOOM: f32 = 2.0;
const MIN_ZOOM: f32 = 0.5;
/// How many times faster things are shown to a player who clicks while they are.
const HURRY: f32 = 6.0;

pub struct QuestScreen {
    pub(super) session: Session<Quest>,
    /// The campaign that it is part of, if any.
    campaign_run: Option<CampaignRun>,
    pub(super) viewport: Viewport,
    camera: QuestCamera,
    boxes: Boxes,
    thumbnails: Thumbnails,
    pub(super) animator: EventAnimator,
    selection: QuestSelection,
    tutorial: QuestTutorial,
    losses: WoundTally,
    page: Option<QuestDialog>,
    dialogue: DialogueBox,
    /// Until the player chooses, it does so unless the screen is small.
    shows_log: Option<bool>,
    is_hurried: bool,
    /// A tick follows each command, so that a replay shows one at a time.
    owes_tick: bool,
}

/// What lies over the quest, and has the keyboard.
enum QuestDialog {
    Briefing(Briefing),
    Inventory(ActorId),
}

impl QuestScreen {
    pub fn new(session: Session<Quest>, turns: i32) -> Box<Self> {
        let mut screen = Self {
            animator: EventAnimator::new(session.game()),
            tutorial: QuestTutorial::of(session.game()),
            viewport: Viewport::for_play(session.game().dungeon(), MIN_ZOOM, ZOOM, turns),
            session,
            campaign_run: None,
            thumbnails: Thumbnails::default(),
            selection: QuestSelection::default(),
            losses: WoundTally::default(),
            page: None,
            dialogue: DialogueBox::default(),
            shows_log: None,
            is_hurried: false,
            owes_tick: false,
            camera: QuestCamera::default(),
            boxes: Boxes::new(),
        };
        screen.catch_up();
        Box::new(screen)
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exit> {
        let focus = self.viewport.camera.focus();
        let response = self.viewport.allocate(ui);
        let finger = touch::steer(ui, &mut self.viewport);
        self.session.notices.raise(floor(ui) + layout::hint_height(ui));
        self.camera.is_held |= self.viewport.camera.focus() != focus;
        self.pass_time(ui);
        self.show_words(ui);
        let poses = ActorPoses::of(&self.animator, &mut self.viewport.renderer);
        self.take_input(ui, &response, finger, &poses);
        self.boxes.measure(ui);
        // Nothing moves between a tap and the second that confirms it.
        self.move_camera(&poses, touch::is_latest(ui) && self.selection.hover.is_some());
        self.draw(ui, canvas, &poses);
        self.camera.note_scale(&self.viewport);
        self.status(ui);
        self.threats(ui);
        self.actions(ui);
        self.tray(ui);
        self.explain_hover(ui);
        let at_rest = |it| self.camera.at_rest(&self.viewport, it);
        self.boxes
            .fade_over(ui, &Vec::from_iter(self.shown_rects(&poses).into_iter().map(at_rest)));
        self.page = match self.page.take() {
            Some(QuestDialog::Briefing(briefing)) => {
                self.briefing(ui, briefing).map(QuestDialog::Briefing)
            }
            Some(QuestDialog::Inventory(who)) => {
                self.inventory(ui, who).map(QuestDialog::Inventory)
            }
            None => None,
        };
        self.save_on_win();
        self.session.is_ahead = !self.animator.is_idle();
        match self.session.overlay(ui)? {
            SessionEvent::Jumped => self.catch_up(),
            SessionEvent::Onward => return self.back_to_camp(),
            SessionEvent::Exit(exit) => return Some(exit),
        }
        None
    }

    /// Shows the game as it is now, with nothing left to animate.
    fn catch_up(&mut self) {
        let quest = self.session.game();
        (self.animator, self.selection) = (EventAnimator::new(quest), QuestSelection::default());
        self.losses = WoundTally::default();
        self.dialogue.dismiss();
        let is_new = quest.ticks() == 0 && !self.session.is_watching();
        self.page = is_new.then(|| QuestDialog::Briefing(Briefing::of(quest)));
        let poses = ActorPoses::of(&self.animator, &mut self.viewport.renderer);
        if let Some(subject) = self.subject(&poses) {
            self.viewport.camera.look_at(subject);
        }
    }

    /// How many times faster than usual things are shown.
    fn pace(&self) -> f32 {
        if self.is_hurried { HURRY } else { 1.0 }
    }

    fn pass_time(&mut self, ui: &Ui) {
        let due = self.session.due(ui);
        let seconds = self.pace() * due as f32 / TICKS_PER_SECOND as f32;
        self.animator.advance(seconds, self.session.game());
        if !self.animator.is_idle() || due == 0 {
            return;
        }
        let quest = self.session.game();
        let goes_on = self.session.is_watching()
            || quest.turn() == Turn::Monsters && quest.speech().is_none();
        self.is_hurried &= goes_on;
        if std::mem::take(&mut self.owes_tick) || goes_on {
            let events = self.session.tick();
            self.selection.forget_plans();
            self.record(&events);
            self.animator.queue(events);
        }
    }

    /// Shows what rules have said, and the line that waits for an answer once all before it is shown.
    fn show_words(&mut self, ui: &Ui) {
        let quest = self.session.game();
        let catalog = quest.dungeon().catalog();
        for event in std::mem::take(&mut self.animator.heard) {
            self.dialogue.tell(&event, catalog);
            if event == world::Event::RulesStopped {
                self.dialogue.say("", None, RULES_STOPPED);
            }
        }
        if self.session.is_watching() {
            self.dialogue.move_on();
        }
        let speech = quest.speech().filter(|_| self.animator.is_idle());
        if quest.outcome().is_some() {
            let texts = self.dialogue.texts().map(str::to_owned);
            let why = self.losses.explanation().filter(|_| !quest.is_won());
            self.session.last_words = texts.chain(speech.map(|it| it.text)).chain(why).collect();
        } else if self.page.is_none() {
            let takes_replies = self.session.takes_commands();
            let view = DialogueView { catalog, speech, takes_replies, clearance: floor(ui) };
            if let Some(Reply(choice)) = self.dialogue.ui(ui, view) {
                self.command(Command::Answer(choice));
            }
        }
    }

    /// Whether a conversation has the room of the party and the bar, as it does on a phone.
    fn yields_to_speech(&self, ui: &Ui) -> bool {
        layout::is_small(ui) && self.session.game().speech().is_some() && self.animator.is_idle()
    }

    /// Whether the player can give an order now.
    fn is_ready(&self) -> bool {
        let quest = self.session.game();
        let is_theirs = quest.turn() != Turn::Monsters && quest.speech().is_none();
        self.session.takes_commands() && is_theirs && self.animator.is_idle()
    }

    /// Notes the party's wounds in `events`. A fight's count begins when all was last calm.
    fn record(&mut self, events: &[Event]) {
        if self.animator.is_calm && !events.is_empty() {
            self.losses = WoundTally::default();
        }
        self.losses.record(events, self.session.game());
    }

    /// Does `command`, or says why not.
    fn command(&mut self, command: Command) {
        let was_calm = self.session.game().is_calm();
        match self.session.apply(command) {
            Ok(events) => {
                self.record(&events);
                self.tutorial.handle(command, was_calm, &events);
                self.selection.after(command, was_calm, self.session.game().is_calm(), &events);
                self.animator.told.clear();
                self.dialogue.dismiss();
                self.animator.queue(events);
                (self.owes_tick, self.camera.is_held) = (true, false);
            }
            Err(refusal) => self.session.notices.toast(refusal),
        }
    }

    fn draw(&mut self, ui: &Ui, canvas: &mut Canvas, poses: &ActorPoses) {
        let now = animation::seconds(ui);
        let animator = &self.animator;
        let stage = cutaway::stage_of(animator, self.protagonist());
        let mut stage = stage.styled(animation::style()).at_time(now);
        poses.add_to(&mut stage, animator, &mut self.viewport.renderer);
        threats::add_marks(&mut stage, animator, now);
        self.add_guides(&mut stage, now);
        effects::add_to(&mut stage, animator, poses);
        self.viewport.draw(&stage, canvas);
        self.sign_threats(ui, &self.shown_rects(poses));
        floating_text::write(ui.painter(), self, poses);
    }
}

/// How much of the bottom of the screen the panels take.
fn floor(ui: &Ui) -> f32 {
    match layout::is_compact(ui) {
        true => hud::floor(ui, &["actions", "order", "party", "replay"]),
        false => hud::floor(ui, &["actions"]).max(ACTION_BAR_HEIGHT),
    }
}

#[cfg(test)]
mod tests;
