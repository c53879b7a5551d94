//! The lists of mobs, towers, heroes and spells, and what follows a change to their names.

use crate::catalog::FieldValue;
use crate::dungeon::Dungeon;
use crate::edit::Refusal;
use crate::game::defense::data::{
    Ability, HeroChoice, HeroDefinition, MobDefinition, MobEffect, Offer, SpellDefinition,
    TowerDefinition,
};
use crate::game::roster::{EntryChange, Renaming, Roster, RosterEntry};

pub static MOBS: Roster<MobDefinition> = Roster {
    noun: "mob",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.defense_config().mobs,
    own: |dungeon| &mut dungeon.defense_mut().mobs,
    follow: |dungeon, change| {
        MOBS.renaming(&change).into_iter().for_each(|it| follow_mob(dungeon, it));
        Ok(())
    },
};

pub static TOWERS: Roster<TowerDefinition> = Roster {
    noun: "tower",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.defense_config().towers,
    own: |dungeon| &mut dungeon.defense_mut().towers,
    follow: |dungeon, change| follow_offered(dungeon, &TOWERS, change, |it| &mut it.towers),
};

pub static SPELLS: Roster<SpellDefinition> = Roster {
    noun: "spell",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.defense_config().spells,
    own: |dungeon| &mut dungeon.defense_mut().spells,
    follow: |dungeon, change| follow_offered(dungeon, &SPELLS, change, |it| &mut it.spells),
};

pub static HEROES: Roster<HeroDefinition> = Roster {
    noun: "hero",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.defense_config().heroes,
    own: |dungeon| &mut dungeon.defense_mut().heroes,
    follow: |dungeon, change| {
        let Some(renaming) = HEROES.renaming(&change) else { return Ok(()) };
        for offer in offers(dungeon) {
            if let HeroChoice::Named(name) = &mut offer.hero
                && !renaming.keeps(name)
            {
                offer.hero = HeroChoice::Usual;
            }
        }
        Ok(())
    },
};

/// A mob that is removed takes its groups with it, and the abilities that summon it.
fn follow_mob(dungeon: &mut Dungeon, renaming: Renaming) {
    for wave in &mut dungeon.defense_mut().waves {
        wave.groups.retain_mut(|group| renaming.keeps(&mut group.kind));
    }
    let keeps = |ability: &mut Ability| match ability {
        Ability::Every { effect: MobEffect::Summon { mob, .. }, .. }
        | Ability::Once { effect: MobEffect::Summon { mob, .. }, .. }
        | Ability::OnDeath { effect: MobEffect::Summon { mob, .. } } => renaming.keeps(mob),
        _ => true,
    };
    MOBS.change_each(dungeon, |mob| {
        mob.abilities.retain_mut(keeps);
        mob.phases.iter_mut().for_each(|phase| phase.abilities.retain_mut(keeps));
    });
    // A spawner may name a mob where it would name a kind.
    if let (None, Some(new)) = (dungeon.catalog().get(renaming.old), renaming.new) {
        dungeon.change_field_links(|link| {
            matches!(link, FieldValue::Kind(name) if name.eq_ignore_ascii_case(renaming.old))
                .then(|| FieldValue::Kind(new.to_owned()))
        });
    }
}

/// The map offers what is added, and its challenge stays as it is.
fn follow_offered<T: RosterEntry>(
    dungeon: &mut Dungeon,
    roster: &Roster<T>,
    change: EntryChange<T>,
    names: fn(&mut Offer) -> &mut Option<Vec<String>>,
) -> Result<(), Refusal> {
    if let Some(renaming) = roster.renaming(&change) {
        let lists = offers(dungeon).filter_map(|offer| names(offer).as_mut());
        lists.for_each(|list| list.retain_mut(|name| renaming.keeps(name)));
    }
    if let (None, Some(list)) = (change.old, names(&mut dungeon.defense_mut().offered)) {
        list.extend(change.new.map(roster.name).cloned());
    }
    Ok(())
}

fn offers(dungeon: &mut Dungeon) -> impl Iterator<Item = &mut Offer> {
    let own = dungeon.defense_mut();
    own.challenge.iter_mut().map(|it| &mut it.offered).chain([&mut own.offered])
}
