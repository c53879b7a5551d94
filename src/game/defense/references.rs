//! Checks the names by which one part of a config refers to another.

use super::StartError;
use super::data::{DefenseConfig, HeroChoice, Offer};
use crate::game::limits::position_of;

/// What is offered that doesn't exist.
pub(super) fn offer_faults(config: &DefenseConfig, offer: &Offer) -> Vec<StartError> {
    let towers = offer.towers.iter().flatten().filter(|it| config.tower_named(it).is_none());
    let spells = offer.spells.iter().flatten();
    let spells = spells.filter(|name| position_of(&config.spells, name, |it| &it.name).is_none());
    let hero = if let HeroChoice::Named(name) = &offer.hero { Some(name) } else { None };
    let hero = hero.filter(|name| position_of(&config.heroes, name, |it| &it.name).is_none());
    let unknown = towers.map(|it| ("tower", it)).chain(spells.map(|it| ("spell", it)));
    let unknown = unknown.chain(hero.map(|it| ("hero", it)));
    unknown.map(|(noun, name)| StartError::UnknownOffer { noun, name: name.clone() }).collect()
}

/// The kinds of mob that a game with those of `sent` can hold, summoned ones included.
pub(super) fn with_summoned(
    config: &DefenseConfig,
    sent: impl Iterator<Item = usize>,
) -> Vec<usize> {
    let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(sent));
    while let Some(mob_type) = waiting.pop() {
        if !all.contains(&mob_type) {
            all.push(mob_type);
            waiting.extend(config.mobs[mob_type].summons().filter_map(|it| config.mob_named(it)));
        }
    }
    all
}

/// Summoned mobs go on by their summoner's way, so they must be able to.
pub(super) fn summon_faults(config: &DefenseConfig, mob_types: &[usize]) -> Vec<StartError> {
    let mobs = mob_types.iter().map(|&it| &config.mobs[it]);
    let summons = mobs.flat_map(|mob| mob.summons().map(move |kind| (mob, kind)));
    let faults = summons.filter_map(|(by, kind)| {
        let (mob, kind) = (by.name.clone(), kind.clone());
        let Some(summoned) = config.mob_named(&kind).map(|it| &config.mobs[it]) else {
            return Some(StartError::UnknownSummon { mob, kind });
        };
        let lacks = match () {
            () if by.flies && !summoned.flies => "fly",
            () if by.door_time().is_some() && summoned.door_time().is_none() => "break doors",
            () => return None,
        };
        Some(StartError::StrandedSummon { mob, kind, lacks })
    });
    faults.collect()
}
