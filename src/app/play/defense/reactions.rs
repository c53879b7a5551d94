//! Which effects each of the game's events sets off.

use super::effects::{Amount, Banner, Combatant, DUST, Effects};
use super::fighters::{self, FRIEND};
use super::labels::ink;
use super::particles::{Particles, raised};
use super::{DrawContext, abilities, figures, shots, spells, towers};
use crate::app::animation::bursts::Burst;
use crate::app::theme;
use crate::game::defense::data::{Ability, Missile};
use crate::game::defense::{Event, FighterId, Owner};
use crate::grid::Colour;
use crate::world;

const SPARK: Colour = Colour::from_hex(0xffd75a);
const MAGIC: Colour = Colour::from_hex(0xa878f4);
const LEAK: Colour = Colour::from_hex(0xff4040);

impl Effects {
    pub fn handle(&mut self, event: &Event, context: &mut DrawContext) {
        let (game, in_view) = (context.game, context.in_view);
        match *event {
            Event::Built(cell) | Event::Upgraded(cell) => {
                self.rise(cell);
                self.raise_dust(context.floor(cell));
            }
            Event::Sold { cell, refund } => {
                self.raise_dust(context.floor(cell));
                self.float(Amount::Cash(refund), context.above(cell.into(), 30.0));
            }
            Event::WaveStarted { wave, bonus } => {
                let title = match game.wave_count() == Some(wave + 1) {
                    true => "The last wave".to_owned(),
                    false => format!("Wave {}", wave + 1),
                };
                let line = (bonus > 0).then(|| format!("+{bonus} for calling it early"));
                let line = line.unwrap_or_default();
                self.banner =
                    Some(Banner { title, line, colour: theme::GOLD, avoids: None, age: 0.0 });
            }
            Event::PhaseBegan { mob, phase } => {
                let Some(mob) = game.mob(mob) else { return };
                let boss = &game.config().mobs[mob.mob_type];
                let (phase, name) = (&boss.phases[phase], boss.title());
                let first = phase.abilities.iter().find_map(Ability::effect);
                let line = first.map_or(name.clone(), |effect| format!("{name} {effect}"));
                let (title, feet) = (phase.name.clone(), context.above(mob.position.into(), 0.0));
                let (colour, avoids) = (theme::RED, Some(feet));
                self.banner = Some(Banner { title, line, colour, avoids, age: 0.0 });
                self.add(Particles::Ripple(LEAK, 3.0), feet);
            }
            Event::MobActed { mob, at, ref effect } if in_view.contains(at.cell()) => {
                abilities::act(self, context, mob, at, effect)
            }
            Event::Absorbed { at, .. } if in_view.contains(at.cell()) => {
                self.add(Burst::Sparks(abilities::SHIELD), context.above(at, shots::CHEST))
            }
            Event::DoorBroken(cell) => {
                let at = context.floor(cell);
                self.add(Burst::Blast(DUST, 1.3), at);
                self.float(
                    Amount::Word("The door breaks", ink(abilities::STRIKE)),
                    raised(at, 60.0),
                );
            }
            Event::SpellLanded { spell, cell } => {
                spells::land(self, &game.config().spells[spell], context.floor(cell))
            }
            Event::MobStruck { fighter, .. }
            | Event::FighterStruck { fighter, .. }
            | Event::FighterHurt { fighter, .. }
            | Event::FighterFell(fighter)
            | Event::FighterReturned(fighter) => self.handle_fighter(fighter, event, context),
            Event::FighterLeft(at) => self.add(Particles::Spiral(DUST), context.above(at, 0.0)),
            Event::HeroLevelled(_) => {
                let Some(hero) = game.hero() else { return };
                let at = fighters::figure_of(&hero.fighter, context).at;
                self.add(Particles::Ripple(SPARK, 1.2), at);
                self.add(Particles::Spiral(SPARK), at);
                self.float(Amount::Word("Level up", theme::GOLD), raised(at, 64.0));
            }
            Event::Fired(cell) if in_view.contains(cell) => {
                let Some(tower) = game.tower(cell) else { return };
                let definition = &game.config().towers[tower.tower_type];
                if matches!(definition.missile, Missile::Shell | Missile::Ball)
                    || shots::chills(definition)
                {
                    let flash = Burst::Flash(shots::colour_of(definition));
                    self.add(flash, towers::muzzle(&tower, context));
                }
            }
            Event::Hit { mob, at, damage, critical } if in_view.contains(at.cell()) => {
                self.flinch(Combatant::Mob(mob));
                self.add(Burst::Sparks(SPARK), context.above(at, shots::CHEST));
                if critical {
                    self.float(Amount::CriticalHit(damage), context.above(at, 18.0));
                }
            }
            Event::Splash { at, radius, tower_type } if in_view.contains(at.cell()) => {
                let colour = shots::colour_of(&game.config().towers[tower_type]);
                let blast = Burst::Blast(colour, radius as f32 / 1000.0);
                self.add(blast, context.above(at, 0.0));
            }
            Event::Bounced(at) | Event::Blocked(at) if in_view.contains(at.cell()) => {
                self.add(Burst::Sparks(DUST), context.above(at, 10.0));
            }
            Event::Killed { ref mob, reward } if in_view.contains(mob.position.from) => {
                let figure = figures::figure_of(mob, context);
                let (at, height) = (figure.at, mob.kind.height() as f32);
                self.add(Burst::Fall(figure, if mob.flies { 24.0 } else { 0.0 }), at);
                if reward > 0 {
                    self.float(Amount::Cash(reward), raised(at, height + 6.0));
                }
            }
            Event::Leaked { ref mob, lives } if lives > 0 => {
                let at = context.floor(mob.position.cell());
                self.alarm = 1.0;
                self.add(Burst::Blast(LEAK, 1.0), at);
                self.float(Amount::LivesLost(lives), raised(at, 70.0));
            }
            Event::Rule(world::Event::Teleported { from, to }) => {
                for end in [from, to].into_iter().filter(|&end| in_view.contains(end)) {
                    self.add(Burst::Blast(MAGIC, 0.7), context.floor(end));
                }
            }
            Event::Rule(world::Event::Hurt { .. }) => self.alarm = 1.0,
            _ => {}
        }
    }

    /// What `fighter` does, and what is done to it.
    fn handle_fighter(&mut self, fighter: FighterId, event: &Event, context: &mut DrawContext) {
        let (game, who) = (context.game, Combatant::Fighter(fighter));
        let fighter = game.fighters().find(|it| it.id == fighter);
        let Some(fighter) = fighter.filter(|it| context.in_view.contains(it.position.from)) else {
            return;
        };
        let figure = fighters::figure_of(&fighter, context);
        let feet = figure.at;
        match *event {
            Event::MobStruck { mob, .. } => self.swing(Combatant::Mob(mob), feet, false),
            Event::FighterStruck { at, .. } => {
                let (target, is_shot) = (context.above(at, 20.0), fighter.definition.range > 0);
                self.swing(who, target, is_shot);
                if is_shot {
                    self.add(Particles::Arrow(target), raised(feet, 24.0));
                }
            }
            Event::FighterHurt { .. } => {
                self.flinch(who);
                self.add(Burst::Sparks(LEAK), raised(feet, shots::CHEST));
            }
            Event::FighterFell(_) if fighter.owner == Owner::Hero => {
                self.add(Particles::Ripple(LEAK, 1.0), feet)
            }
            Event::FighterFell(_) => self.add(Burst::Fall(figure, 0.0), feet),
            _ => self.add(Particles::Spiral(FRIEND), feet),
        }
    }
}
