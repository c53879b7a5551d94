//! Words for the player: the next thing to try, and why the ghost is red.

use std::collections::BTreeSet;

use egui::{Align2, Area, Id, Label, Rect, RichText, Ui, vec2};

use super::selection::Held;
use super::{DefenseScreen, card, floor, forks, newcomers};
use crate::app::play::layout::{self, Arrangement};
use crate::app::play::messages::sentence;
use crate::app::play::{hud, touch};
use crate::app::theme;
use crate::game::Game;
use crate::game::defense::{Command, Defense, Owner, Tower};
use crate::grid::{Cell, Trait};

/// A lesson that isn't followed goes after this many seconds.
const LESSON_SECONDS: f32 = 9.0;
const MOST_WIDTH: f32 = 620.0;
const USUAL_HEIGHT: f32 = 92.0;

/// In the order in which they are taught, when several are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lesson {
    Flag,
    Fork,
    Hero,
    Spell,
    Lever,
    Upgrade,
}

/// Each lesson is given once, when it is first of use.
pub struct DefenseTutorial {
    has_built: bool,
    learnt: BTreeSet<Lesson>,
    /// The one that is being given, and for how many seconds it has been.
    current: Option<(Lesson, f32)>,
}

impl Lesson {
    const ALL: [Self; 6] =
        [Self::Flag, Self::Fork, Self::Hero, Self::Spell, Self::Lever, Self::Upgrade];

    /// Its words, if it is of use now.
    fn words(self, game: &Defense, is_touched: bool) -> Option<String> {
        let (config, wave) = (game.config(), game.waves_started());
        let when = |is_due: bool, words: &str| is_due.then(|| words.to_owned());
        match self {
            Self::Flag => when(
                game.fighters().any(|it| matches!(it.owner, Owner::Tower(_))),
                "Soldiers hold mobs up at their flag. Click their tower to move it.",
            ),
            Self::Fork => when(
                game.towers().any(|it| forks::are_next(game, &it)),
                "A tower's last upgrade is a fork. Choose one, for good, on its card.",
            ),
            Self::Hero => when(
                wave > 0 && game.hero().is_some_and(|it| it.fighter.health > 0),
                match is_touched {
                    true => "Your hero holds mobs up. Tap the portrait, then the road.",
                    false => "Your hero holds mobs up. Right-click the road to go there.",
                },
            ),
            Self::Spell => {
                let is_due = (wave > 1 || game.leaks() > 0) && game.mobs().len() > 0;
                let spell = config.offered_spells().find(|&it| is_due && game.cooldown(it) == 0)?;
                let name = config.spells[spell].title();
                Some(format!("{name} is ready, and costs nothing. Click it, then the road."))
            }
            Self::Lever => {
                let grid = game.dungeon().grid();
                let is_due =
                    wave > 0 && game.controls().any(|id| grid.block(id.cell).holds(Trait::Switch));
                when(is_due, "Click a lever to have it pulled.")
            }
            Self::Upgrade => when(
                wave > 0
                    && game.towers().any(|it| game.validate(Command::Upgrade(it.cell)).is_ok()),
                "Click a tower to upgrade it, aim it or sell it.",
            ),
        }
    }
}

impl DefenseTutorial {
    /// Whoever resumes a battle has met all that it has come to.
    pub fn of(game: &Defense) -> Self {
        let is_resumed = game.waves_started() > 0;
        let is_forked =
            |it: &Tower| game.config().towers[it.tower_type].fork_of(it.level).is_some();
        let has_met = |lesson: &Lesson| match lesson {
            Lesson::Fork => game.towers().any(|it| is_forked(&it)),
            Lesson::Flag => lesson.words(game, false).is_some(),
            _ => true,
        };
        let learnt = Lesson::ALL.into_iter().filter(|it| is_resumed && has_met(it)).collect();
        Self { has_built: is_resumed || game.cash() < game.config().cash, learnt, current: None }
    }

    /// The player has given `command`.
    pub fn note(&mut self, command: Command) {
        self.has_built |= matches!(command, Command::Build { .. });
        self.learnt.extend(match command {
            Command::Rally { .. } => Some(Lesson::Flag),
            Command::Fork(..) => Some(Lesson::Fork),
            Command::MoveHero(_) => Some(Lesson::Hero),
            Command::Cast { .. } => Some(Lesson::Spell),
            Command::Use(_) => Some(Lesson::Lever),
            Command::Upgrade(_) | Command::Target(..) | Command::Sell(_) => Some(Lesson::Upgrade),
            _ => None,
        });
    }

    /// The words of the lesson that is due, which are shown for `seconds` more.
    fn teach(&mut self, ui: &Ui, game: &Defense, seconds: f32) -> Option<String> {
        // What one map has taught, the next of this sitting doesn't.
        ui.data_mut(|data| {
            let known = data.get_temp_mut_or_default::<BTreeSet<Lesson>>(Id::new("lessons"));
            known.append(&mut self.learnt);
            self.learnt.clone_from(known);
        });
        let is_touched = touch::is_used(ui);
        let fresh = Lesson::ALL.into_iter().map(|it| (it, 0.0));
        let mut left =
            self.current.into_iter().chain(fresh).filter(|it| !self.learnt.contains(&it.0));
        let (lesson, age, words) =
            left.find_map(|(it, age)| Some((it, age + seconds, it.words(game, is_touched)?)))?;
        self.current = Some((lesson, age));
        self.learnt.extend((age > LESSON_SECONDS).then_some(lesson));
        Some(words)
    }

    /// What to do before the first wave.
    fn opening(&self, game: &Defense, held: Held, is_touched: bool) -> Option<&'static str> {
        let config = game.config();
        let can_build =
            config.offered_towers().any(|it| config.towers[it].levels[0].cost <= game.cash());
        Some(match held {
            _ if game.waves_started() > 0 => return None,
            _ if !can_build => "Start the first wave. Each kill pays for more.",
            _ if self.has_built => "Build more, and start the first wave when you are ready.",
            Held::TowerType(_) if is_touched => {
                "Tap free ground near the dotted way, and again to build."
            }
            Held::TowerType(_) => "Click free ground near the dotted way to build.",
            _ => "Mobs go from the skull to the heart. Pick a tower to stop them.",
        })
    }
}

/// What to do with what is `held`.
fn prompt(game: &Defense, held: Held) -> Option<String> {
    match held {
        Held::Hero => Some("Click where the hero should stand.".to_owned()),
        Held::Flag(_) => Some("Click where the soldiers should stand.".to_owned()),
        Held::Spell(spell) => {
            let spell = &game.config().spells[spell];
            Some(format!("Click where to cast {}. {}", spell.title(), spell.about))
        }
        _ => None,
    }
}

impl DefenseScreen {
    pub(super) fn hints(&mut self, ui: &Ui) {
        self.explain_refusal(ui);
        let (game, held) = (self.session.game(), self.selection.held);
        let has_large_card = self.offers_forks() || matches!(held, Held::Mob(_));
        let is_covered = self.dialogue.height() > 0.0 || has_large_card && layout::is_compact(ui);
        if is_covered || game.outcome().is_some() || !self.session.takes_commands() {
            return;
        }
        let (seconds, prompt) = (self.session.elapsed(), prompt(game, held));
        if let Some(mob_type) = self.newcomers.current(game).filter(|_| prompt.is_none()) {
            self.newcomers.pass(seconds);
            let show = |ui: &mut Ui| newcomers::show(ui, game, mob_type, &mut self.thumbnails);
            return over_shop(ui, Id::new(("newcomer", mob_type)), show);
        }
        let opening = self.tutorial.opening(game, held, touch::is_used(ui));
        let hint = prompt.or_else(|| self.tutorial.teach(ui, game, seconds));
        if let Some(hint) = hint.as_deref().or(opening) {
            let text = theme::title(touch::worded(ui, hint), 15.0);
            over_shop(ui, Id::new(("hint", hint)), |ui| _ = ui.add(Label::new(text).wrap()));
        }
    }

    fn explain_refusal(&mut self, ui: &Ui) {
        let ghost = self.selection.ghost.as_ref().filter(|_| self.session.takes_commands());
        let ghost = ghost.filter(|_| !self.is_talking());
        let refusal = ghost.and_then(|it| Some((it.cell, *it.plan.as_ref().err()?)));
        // A click on a red ghost is answered by the ghost.
        let refused = self.selection.refused.take();
        if let Some(refused) = refused.filter(|&it| refusal.is_none_or(|(_, shown)| shown != it)) {
            self.session.notices.toast(sentence(refused));
        }
        if let Some((cell, refusal)) = refusal {
            let area = self.area_under(cell, "refusal");
            hud::line(ui, area, RichText::new(sentence(refusal)).color(theme::RED));
        }
    }

    /// The place for a note about `cell`.
    pub(super) fn area_under(&mut self, cell: Cell, id: &str) -> Area {
        let foot = self.viewport.renderer.standing_point(self.session.game().dungeon(), cell);
        let at = self.viewport.to_screen(foot) + vec2(0.0, 20.0 * self.viewport.scale() + 4.0);
        Area::new(Id::new(id)).pivot(Align2::CENTER_TOP).fixed_pos(at)
    }
}

/// The part of the screen that a hint or a message of two lines may cover.
pub fn usual_room(ui: &Ui) -> Rect {
    let foot = ui.ctx().content_rect().center_bottom() - vec2(0.0, floor(ui));
    let half = MOST_WIDTH / 2.0 + 19.0;
    Rect::from_two_pos(foot - vec2(half, USUAL_HEIGHT), foot + vec2(half, 0.0))
}

/// A note in the middle, just over the panels at the bottom and between any that are higher.
fn over_shop(ui: &Ui, id: Id, contents: impl FnOnce(&mut Ui)) {
    let (screen, floor) = (ui.ctx().content_rect(), floor(ui));
    let beside = ["powers"].iter().chain(&card::PANELS);
    let beside = beside.filter_map(|name| hud::panel_rect(ui, name));
    let (mut left, mut right) = (screen.left(), screen.right());
    for rect in beside.filter(|it| it.top() < screen.bottom() - floor - 1.0) {
        match rect.center().x < screen.center().x {
            true => left = left.max(rect.right()),
            false => right = right.min(rect.left()),
        }
    }
    let width = (right - left - 38.0).clamp(120.0, MOST_WIDTH);
    let half = width / 2.0 + 19.0;
    let middle = screen.center().x.max(left + half).min(right - half);
    let area = Area::new(id.with((Arrangement::of(ui), width as u32)));
    let area = area.anchor(Align2::CENTER_BOTTOM, [middle - screen.center().x, -floor - 6.0]);
    hud::note(ui, area, |ui| {
        ui.set_max_width(width);
        contents(ui);
    });
}
