//! What the end screen says of tower defense: the rating, why it was lost, and what is new.

use crate::app::notice::Notices;
use crate::app::play::maps::{MapSeries, challenge_title};
use crate::app::play::session::{Culprit, Ending};
use crate::app::saves::SaveStore;
use crate::app::scores::{MOST_STARS, Score};
use crate::dungeon::Difficulty;
use crate::game::defense::data::{MapId, MobDefinition, Setup, Variant};
use crate::game::defense::{Defense, Leaks};
use crate::game::{Game, Outcome};
use crate::publish::Bundle;
use crate::words::{capitalised, counted, listed};

/// With more waves than this, only the first and the last in which a kind got through are named.
const MOST_WAVES_NAMED: usize = 4;

pub(super) fn ending(game: &Defense, bundle: Option<&Bundle>) -> Ending {
    let (config, is_won) = (game.config(), game.outcome() == Some(Outcome::Won));
    let Setup { difficulty, variant } = config.setup;
    let stars = game.stars().filter(|_| variant == Variant::Standard);
    let verdict = match stars {
        _ if !is_won => advice(game),
        None => "The way is held.".to_owned(),
        Some(MOST_STARS) => "Not one of them got through.".to_owned(),
        Some(2) => "The way is held. Lose no life for a third star.".to_owned(),
        Some(_) => "The way is held, but only just.".to_owned(),
    };
    let terms = [
        Some(game.origin().0.name().to_owned()).filter(|it| !it.is_empty()),
        Some(capitalised(difficulty.name())),
        game.is_endless().then(|| "Endless".to_owned()),
        (variant == Variant::Challenge).then(|| challenge_title(&config.challenge)),
    ];
    let wave = game.waves_started();
    let next = config.map.as_ref().filter(|_| is_won).and_then(|id| {
        MapSeries::of(bundle).after(id).map(|next| format!("On to {}", next.dungeon.name()))
    });
    Ending {
        result: game
            .is_endless()
            .then(|| format!("{} held", counted(game.waves_cleared(), "wave"))),
        terms: Vec::from_iter(terms.into_iter().flatten()).join("  ·  "),
        verdict,
        stars,
        stats: vec![
            ("Wave", game.wave_count().map_or(wave.to_string(), |all| format!("{wave} of {all}"))),
            ("Lives left", format!("{} of {}", game.lives(), config.lives)),
            ("Mobs stopped", game.kills().to_string()),
            ("Mobs through", game.leaks().to_string()),
            ("Towers", game.towers().len().to_string()),
        ],
        culprits: game.leaks_by_kind().into_iter().map(|it| culprit(game, it.0, it.1)).collect(),
        onward: next,
        suggestion: neighbour(difficulty, is_won)
            .filter(|_| !game.is_endless())
            .map(|difficulty| Setup { difficulty, variant }),
        ..Ending::default()
    }
}

/// The next harder difficulty, or the next easier.
fn neighbour(difficulty: Difficulty, is_harder: bool) -> Option<Difficulty> {
    let mut all = Difficulty::ALL.iter().copied();
    if is_harder { all.find(|&it| it > difficulty) } else { all.rfind(|&it| it < difficulty) }
}

/// What to try after a defeat.
fn advice(game: &Defense) -> String {
    let config = game.config();
    let cheapest = config.offered_towers().map(|it| config.towers[it].levels[0].cost).min();
    let fall = format!("The way fell in wave {}.", game.waves_started());
    match game.leaks_by_kind().first() {
        // With lives left, it was a rule that ended it.
        _ if game.lives() > 0 => fall,
        _ if cheapest.is_some_and(|cost| game.cash() / 2 >= cost) => {
            format!("{fall} You had {} cash left. Towers can be built in mid-wave.", game.cash())
        }
        Some((mob, _)) => format!("{fall} {} cost you the most.", mob.title()),
        None => fall,
    }
}

fn culprit(game: &Defense, mob: &MobDefinition, leaks: &Leaks) -> Culprit {
    let waves = Vec::from_iter(leaks.by_wave.keys().map(|it| it.saturating_add(1).to_string()));
    let when = match &waves[..] {
        [only] => format!("wave {only}"),
        [first, .., last] if waves.len() > MOST_WAVES_NAMED => format!("waves {first} to {last}"),
        _ => format!("waves {}", listed(waves, "and")),
    };
    let lives =
        if leaks.lives == 1 { "1 life".to_owned() } else { format!("{} lives", leaks.lives) };
    let traits = [
        mob.flies.then(|| "Flies.".to_owned()),
        (mob.armour > 0).then(|| format!("Armour {}.", mob.armour)),
    ];
    let traits = traits.into_iter().flatten().chain(mob.abilities.iter().map(ToString::to_string));
    Culprit {
        look: game.dungeon().catalog().kind(&mob.look),
        name: format!("{} × {}", leaks.count(), mob.title()),
        cost: format!("{lives}, in {when}"),
        about: mob.about.clone(),
        abilities: Vec::from_iter(traits).join(" "),
        answer: answer(game, mob),
    }
}

/// Which of the offered towers and forks are good against `mob`, and how many the player had.
fn answer(game: &Defense, mob: &MobDefinition) -> String {
    let config = game.config();
    let (mut names, mut are_all_good) = (Vec::new(), true);
    for tower in config.offered_towers().map(|it| &config.towers[it]) {
        let (levels, is_good) =
            (tower.levels.len(), |level: &usize| tower.is_good_against(*level, mob));
        let first = (0..levels).find(is_good);
        are_all_good &= first == Some(0) || !tower.all_levels().any(|it| it.is_armed());
        match first {
            Some(0) => names.push(tower.title()),
            Some(level) => names.push(format!("{} from level {}", tower.title(), level + 1)),
            None => {
                names.extend(tower.upgrades(levels - 1).filter(is_good).map(|fork| {
                    format!("{} ({})", tower.forks[fork - levels].title(), tower.title())
                }))
            }
        }
    }
    let good =
        game.towers().filter(|it| config.towers[it.tower_type].is_good_against(it.level, mob));
    let yours = match (good.count(), game.towers().len()) {
        (_, 0) => "You had no towers.".to_owned(),
        (0, _) => "You had none of those.".to_owned(),
        (good, all) if good == all => "Yours were too few, or too weak.".to_owned(),
        (good, all) => format!("That was {good} of your {all} towers."),
    };
    match names.is_empty() {
        true => "No tower here is good against it.".to_owned(),
        false if are_all_good => format!("Any tower hurts it. {yours}"),
        false => format!("Answer it with {}. {yours}", listed(names, "or")),
    }
}

/// Keeps what `game` has earned, and says what is new in that.
pub(super) fn keep_score(game: &Defense, store: &SaveStore, notices: &mut Notices) -> Vec<String> {
    let (config, is_won) = (game.config(), game.outcome() == Some(Outcome::Won));
    let (Some(id), Setup { difficulty, variant }) = (&config.map, config.setup) else {
        return Vec::new();
    };
    let score = match variant {
        Variant::Standard => Score { stars: game.stars().unwrap_or(0), ..Score::default() },
        Variant::Endless => Score { waves: game.waves_cleared(), ..Score::default() },
        Variant::Challenge => Score { challenge: is_won, ..Score::default() },
    };
    if score == Score::default() {
        return Vec::new();
    }
    let before = store.scores.raise(id, difficulty, score, notices);
    let (best, on) = (before.of(id).at(difficulty), difficulty.name());
    let mut news = Vec::from_iter(match variant {
        Variant::Standard => (score.stars > best.stars)
            .then(|| format!("A new best on {on}: {}", counted(score.stars.into(), "star"))),
        Variant::Endless => Some(match best.waves {
            0 => format!("A new best on {on}"),
            waves if waves < score.waves => format!("A new best on {on}. It was {waves}"),
            waves => format!("Your best on {on} is {}", counted(waves, "wave")),
        }),
        Variant::Challenge => (!best.challenge).then(|| format!("The challenge is done on {on}")),
    });
    if score.stars > 0 && !before.of(id).is_won() && !matches!(id, MapId::File(_)) {
        let series = MapSeries::of(store.bundle());
        let next = series.after(id).filter(|next| series.locked_by(&next.id, &before).is_some());
        let next = next.map(|it| it.dungeon.name().to_owned());
        let opened =
            next.into_iter().chain(["Endless".to_owned(), challenge_title(&config.challenge)]);
        news.push(format!("Opened: {}", listed(opened, "and")));
    }
    news
}
