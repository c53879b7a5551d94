//! A bundle looks and plays as its source does, once that is gone.

use std::fs;
use std::path::{Path, PathBuf};

use undercroft::dungeon::{Dungeon, Mode};
use undercroft::format;
use undercroft::game::defense::{self, Defense};
use undercroft::game::quest::data::Campaign;
use undercroft::game::quest::{self, Quest};
use undercroft::game::walk::{self, Walk};
use undercroft::game::{Game, Player};
use undercroft::publish::{Bundle, Options};
use undercroft::render::{Camera, Picture, Renderer, Stage, View};

use super::{bundled, first_level};
use crate::places::{Scratch, corpus, repository, sample};

/// Those in `folder` and below it.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn copy_of(folder: &Path) -> Scratch {
    let copy = Scratch::new();
    for path in files_under(folder) {
        copy.file(path.strip_prefix(folder).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    copy
}

fn pictures(dungeon: &Dungeon) -> [Picture; 2] {
    let mut renderer = Renderer::new();
    [View::Isometric, View::TopDown].map(|view| {
        let mut camera = Camera::new(400, 300);
        camera.set_view(view);
        camera.set_cell_size(dungeon.cell_size());
        camera.fit(dungeon.grid().area());
        camera.set_zoom(camera.zoom().clamp(0.5, 1.0));
        renderer.scene(&Stage::new(dungeon), &camera).to_picture()
    })
}

/// The hash of the game's state once `player` has ended it, or has had `ticks`.
fn played<G: Game>(mut game: G, mut player: impl Player<G>, ticks: u64) -> u64 {
    for _ in 0..ticks {
        while game.outcome().is_none()
            && player.command(&game).is_some_and(|it| game.apply(it).is_ok())
        {}
        if game.outcome().is_none() {
            game.tick();
        }
    }
    assert!(game.ticks() > 0 || game.outcome().is_some());
    game.state_hash()
}

/// As `simulate` plays `dungeon`, which is from `file`.
fn hash(dungeon: &Dungeon, file: &Path, ticks: u64) -> u64 {
    match dungeon.mode() {
        Mode::Defense => played(Defense::new(dungeon, 3).unwrap(), defense::Bot::new(3), ticks),
        Mode::Quest => played(Quest::new(dungeon, 3).unwrap(), quest::Bot::default(), ticks),
        _ => {
            let walk = Walk::from_first_level(dungeon, file, 0).unwrap();
            match walk::Bot::solving(&walk) {
                Ok(bot) => played(walk, bot, ticks),
                // Its mobs and actors move all the same.
                Err(_) => played(walk, walk::Idle, 600),
            }
        }
    }
}

/// Holds that each of the `maps` in `folder` is the same from its bundle, if it can be played at
/// all, and gives how many can.
fn compare(folder: &Path, maps: &[PathBuf], ticks: u64) -> usize {
    let copy = copy_of(folder);
    let published = Vec::from_iter(maps.iter().filter_map(|map| {
        let path = copy.path(map.strip_prefix(folder).unwrap().to_str().unwrap());
        let dungeon = format::read(&path).ok()?.dungeon;
        let starts = match dungeon.mode() {
            Mode::Defense => Defense::new(&dungeon, 0).is_ok(),
            _ => Walk::new(&dungeon).is_ok(),
        };
        let bundle = Bundle::of(&path, &Options::default());
        if !starts || dungeon.catalog().problems().next().is_some() && bundle.is_err() {
            assert!(bundle.is_err(), "{}", map.display());
            return None;
        }
        let bytes = bundle.unwrap().0.to_bytes(map).unwrap();
        Some((map, bytes, pictures(&dungeon), hash(&dungeon, &path, ticks)))
    }));
    drop(copy);
    for (map, bytes, looks, state) in &published {
        let bundle = Bundle::from_bytes(map, bytes).unwrap();
        let dungeon = first_level(&bundle);
        assert_eq!(dungeon.catalog().problems().count(), 0, "{}", map.display());
        assert!(pictures(&dungeon) == *looks, "{} looks different", map.display());
        assert_eq!(hash(&dungeon, &bundle.games()[0], ticks), *state, "{}", map.display());
    }
    published.len()
}

fn maps_under(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let is_map =
        |path: &PathBuf| endings.iter().any(|it| path.extension().unwrap_or_default() == *it);
    files_under(folder).into_iter().filter(is_map).collect()
}

#[test]
fn every_shipped_game_is_the_same_from_its_bundle() {
    let folder = repository("dungeons");
    let mut maps = maps_under(&folder, &["ron"]);
    maps.retain(|path| Dungeon::load(path).is_ok_and(|it| it.first_level().is_none()));
    assert!(maps.contains(&folder.join("pond/pond.ron")));
    assert!(maps.contains(&folder.join("gannet-light/gannet-harbour.ron")));
    assert_eq!(compare(&folder, &maps, 60 * 60 * 30), maps.len());
}

#[test]
fn the_shipped_campaign_has_the_same_story_and_quests() {
    let copy = copy_of(&repository("dungeons"));
    let path = copy.path("the-drowned-bell.campaign.ron");
    let (own, (bundle, warnings)) = (Campaign::load(&path).unwrap(), bundled(&path));
    let quests = own.dungeons().unwrap();
    drop(copy);
    let again = Campaign::load_from(bundle.assets(), &bundle.games()[0]).unwrap();
    assert_eq!((bundle.title(), &*warnings), (&*own.name, ""));
    assert_eq!((&again.story, &again.ending, again.gold), (&own.story, &own.ending, own.gold));
    let essence = |it: &Dungeon| (it.name().to_owned(), it.grid().clone(), it.quest().clone());
    assert!(again.dungeons().unwrap().iter().map(essence).eq(quests.iter().map(essence)));
}

#[test]
fn maps_of_other_formats_are_the_same_from_their_bundles() {
    let folder = sample("");
    let mut maps = maps_under(&folder, &["tmx", "tmj", "dd2vtt", "map"]);
    maps.extend(["one-page.json", "version-2.ron", "version-2-rules.ron"].map(sample));
    let same = compare(&folder, &maps, 600);
    assert!(same >= 36, "{same}");
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn other_people_s_tiled_maps_are_the_same_from_their_bundles() {
    let same = ["tiled", "isometric"]
        .map(corpus)
        .map(|folder| compare(&folder, &maps_under(&folder, &["tmx", "tmj"]), 600));
    assert!(same[0] >= 10 && same[1] >= 6, "{same:?}");
}
