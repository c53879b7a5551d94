//! Published games in a real browser. They need the web player, from `cargo web-player`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use image::RgbImage;
use serde_json::{Value, json};
use undercroft::game::defense::Defense;
use undercroft::game::quest::CampaignProgress;
use undercroft::game::walk::Walk;
use undercroft::game::{Game, Recording};

use crate::browser;
use crate::places::{Scratch, corpus, repository};
use crate::program::run;

/// A game that has been published for the web.
struct Site(Scratch);

impl Site {
    fn of(file: &Path, options: &[&str]) -> Self {
        let scratch = Scratch::new();
        let folder = scratch.path("site");
        let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&file, &"-o", &folder];
        arguments.extend(options.iter().map(|it| it as &dyn AsRef<OsStr>));
        let published = run("publish", &arguments, "--web");
        assert_eq!(published.code, 0, "{published:?}");
        Self(scratch)
    }

    fn shipped(name: &str) -> Self {
        Self::of(&repository("dungeons").join(name), &[])
    }

    /// What these steps of `tests/browser/player.js`, with commas between them, return.
    fn play(&self, steps: &str) -> Vec<Value> {
        let (folders, steps) = (["site", ""].map(|it| self.0.path(it)), steps.split(','));
        let steps = Vec::from_iter(steps.map(str::trim));
        let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&folders[0], &folders[1]];
        arguments.extend(steps.iter().map(|it| it as &dyn AsRef<OsStr>));
        serde_json::from_str(&browser::run("player.js", &arguments)).unwrap()
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path(name)).unwrap().into_rgb8()
    }
}

/// Ends a sitting as closing the tab would, and comes back to the title.
const RELOAD: &str = "reload, screen title";
/// Chooses the title's first line: Continue, if there is a save, and otherwise New game.
const ENTER: &str = "press Enter, screen game";

/// The newest of the `saves` that a step listed. It must replay here as it went in the browser.
fn newest<G: Game>(saves: &Value) -> G {
    let recording = Recording::<G>::resume(saves[0].as_str().expect("a save")).unwrap();
    let mut playback = recording.replay().play();
    playback.finish();
    assert_eq!(playback.divergence(), None);
    assert_eq!(playback.game().state_hash(), recording.game().state_hash());
    recording.game().clone()
}

/// The share of their pixels that are about the same.
fn likeness(one: &RgbImage, other: &RgbImage) -> f64 {
    let pairs = one.pixels().zip(other.pixels());
    let alike = pairs.filter(|(a, b)| (0..3).all(|channel| a[channel].abs_diff(b[channel]) < 24));
    alike.count() as f64 / one.pixels().len() as f64
}

/// How many colours there are round the middle, where the UI draws nothing.
fn colours_in_the_middle(picture: &RgbImage) -> usize {
    let (x, y) = (picture.width() / 2 - 100, picture.height() / 2 - 100);
    let middle = image::imageops::crop_imm(picture, x, y, 200, 160).to_image();
    BTreeSet::from_iter(middle.pixels().map(|it| it.0)).len()
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn an_adventure_is_played_reloaded_and_resumed() {
    let site = Site::shipped("gannet-light");
    let results = site.play(&format!(
        "open, screen title, title, progress, saves none, {ENTER}, press ArrowLeft, frames 20, \
         picture game.png, {RELOAD}, saves first, {ENTER}, click 560 340, frames 20, {RELOAD}, saves second"
    ));
    assert_eq!(results[1..3], [json!(1), json!([])]);
    assert!(results[0].as_str().unwrap().contains("Gannet"), "{results:?}");
    assert!(colours_in_the_middle(&site.picture("game.png")) > 500);
    let [first, second] = [3, 4].map(|index| newest::<Walk>(&results[index]));
    assert!(first.steps() > 0 && second.steps() > first.steps() && second.ticks() > first.ticks());
    assert_eq!(first.origin().2, second.origin().2, "it is the same playthrough");
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn a_resumed_game_has_the_designer_s_own_art() {
    let site = Site::shipped("pond/pond.ron");
    site.play(&format!(
        "open, screen title, picture title.png, {ENTER}, press Enter, press Enter, press ArrowDown, frames 60, \
         picture before.png, {RELOAD}, {ENTER}, frames 4, picture after.png"
    ));
    let [title, before, after] =
        ["title.png", "before.png", "after.png"].map(|it| site.picture(it));
    assert!(likeness(&before, &after) > 0.97, "{}", likeness(&before, &after));
    assert!(likeness(&before, &title) < 0.8, "{}", likeness(&before, &title));
}

#[test]
#[ignore = "needs Chromium, the web player and the corpus"]
fn a_map_from_tiled_is_drawn() {
    let site = Site::of(&corpus("isometric/bridge-defense/map.tmx"), &["--mode", "walk"]);
    site.play(&format!("open, screen title, {ENTER}, picture game.png"));
    assert!(colours_in_the_middle(&site.picture("game.png")) > 100);
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn tower_defense_goes_on_in_mid_wave_and_each_new_game_has_other_luck() {
    let site = Site::shipped("winding-road.ron");
    let results = site.play(&format!(
        "open, screen title, {ENTER}, press n, frames 10, {RELOAD}, saves first, \
         {ENTER}, press p, frames 10, press n, {RELOAD}, saves second, \
         press ArrowDown, {ENTER}, press n, {RELOAD}, saves third"
    ));
    let [first, second, third] = [0, 1, 2].map(|index| newest::<Defense>(&results[index]));
    assert!(first.waves_started() == 1 && second.ticks() > first.ticks());
    assert_eq!(first.origin().2, second.origin().2);
    assert_ne!(first.origin().2, third.origin().2);
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn a_campaign_is_resumed_in_its_quest() {
    let site = Site::shipped("the-drowned-bell.campaign.ron");
    let results = site.play(&format!(
        "open, screen title, {ENTER}, press Enter, press Enter, frames 8, press Enter, frames 8, \
         {RELOAD}, saves first, {ENTER}, frames 8, picture game.png"
    ));
    let progress = CampaignProgress::resume(results[0][0].as_str().unwrap()).unwrap();
    assert_eq!(progress.current().unwrap().game().origin().0.name(), "The Mill Cellars");
    assert!(colours_in_the_middle(&site.picture("game.png")) > 500);
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn a_phone_starts_and_walks_by_touch() {
    let site = Site::shipped("pond/pond.ron");
    let results = site.play(&format!(
        "phone, open, screen title, tap 120 222, screen game, tap 380 220, frames 10, {RELOAD}, saves all"
    ));
    assert!(newest::<Walk>(&results[0]).steps() > 0);
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn replays_of_all_three_games_give_the_desktop_s_hashes() {
    let site = Site::shipped("pond/pond.ron");
    let (mut steps, mut expected) = ("open, screen title".to_owned(), Vec::new());
    let levels = [
        "winding-road",
        "last-bridge",
        "toll-house",
        "drowned-abbey",
        "gannet-light/gannet-harbour",
    ];
    for (index, name) in levels.into_iter().enumerate() {
        let (file, replay) =
            (repository(&format!("dungeons/{name}.ron")), format!("{index}.replay"));
        let played =
            run("simulate", &[&file, &"--record", &site.0.path(&replay)], "--seed 5 --json");
        expected.push(json!({ "hash": played.json(0)["hash"], "diverged_at": null }));
        steps += &format!(", replay {replay}");
    }
    assert_eq!(site.play(&steps), expected);
}

#[test]
#[ignore = "needs Chromium and the web player"]
fn a_title_stays_text_and_a_broken_upload_says_what_is_wrong() {
    let title = r#"</title><script>alert("{{downloads}}")</script> & 'co'"#;
    let site = Site::of(&repository("dungeons/pond/pond.ron"), &["--title", title]);
    assert_eq!(site.play("open, screen title, title"), [title]);

    let bundle = site.0.path("site/game.bundle");
    let failure = || site.play("open, failure")[0].as_str().unwrap().to_owned();
    fs::write(&bundle, &fs::read(&bundle).unwrap()[..2000]).unwrap();
    assert!(failure().contains("game.bundle: it is damaged"));
    fs::remove_file(&bundle).unwrap();
    assert!(failure().contains("game.bundle could not be downloaded (404)"));
}
