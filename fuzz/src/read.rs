//! Reads each input as the file that `FUZZED_FILE` names, and uses whatever opens as a person
//! would. An error is a fine answer; a panic or a hang is not. `fuzz/run` drives it.

#![no_main]

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use undercroft::catalog::{Catalog, Sources};
use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::game::quest::data::Campaign;
use undercroft::format::{self, Options};
use undercroft::game::defense::{self, Defense};
use undercroft::game::quest::{self, CampaignProgress, Quest};
use undercroft::game::walk::{self, Walk};
use undercroft::game::{Game, Player, RecordKind, Recording, Replay, identify};
use undercroft::grid::{Grid, Size};
use undercroft::import::Import;
use undercroft::publish::Bundle;
use undercroft::render::{Camera, Renderer, Stage, View};

/// A few bytes can ask for a huge map, whose lints and games would take all of the fuzzer's time.
const MOST_CELLS: usize = 4096;
const TICKS: usize = 12;

static FILE: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("FUZZED_FILE").expect("FUZZED_FILE is set").into());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(&*FILE, bytes).expect("its folder is writable");
    match FILE.to_string_lossy() {
        name if name.ends_with(".pack.ron") => pack(&FILE),
        name if name.ends_with(".campaign.ron") => _ = Campaign::load(&*FILE).map(|it| it.heroes()),
        name if name.ends_with(".atlas.json") || name.ends_with(".tsx") => art(&FILE),
        name if name.ends_with(".bundle") => bundle(bytes),
        name if name.ends_with(".save") => record(&FILE),
        name if name.ends_with(".tiled-project") => dungeon(&FILE.with_file_name("typed.tmx")),
        name if name.ends_with(".scen") => {
            _ = format::read_scenario(&*FILE, Size::new(9, 9).unwrap())
        }
        _ => dungeon(&FILE),
    }
});

fn dungeon(file: &Path) {
    let Ok(loaded) = format::read(file) else { return };
    let dungeon = loaded.dungeon;
    if dungeon.grid().size().cell_count() * dungeon.grid().storey_count() > MOST_CELLS {
        return;
    }
    let saved = Dungeon::from_text(&dungeon.to_text(), file).expect("what opens can be saved");
    assert!(saved.grid() == dungeon.grid(), "saving changed the map");
    assert!(saved.rules() == dungeon.rules(), "saving changed the rules");
    assert!(saved.dialogues() == dungeon.dialogues(), "saving changed the dialogues");
    assert!(saved.classes() == dungeon.classes(), "saving changed the classes");
    // Its comments must also find a place once all that they describe has gone.
    let mut emptied = dungeon.clone();
    *emptied.grid_mut() = Grid::new(dungeon.grid().size());
    emptied.grid_mut().set_levels(dungeon.grid().levels()).expect("the levels of a map");
    emptied.routes_mut().clear();
    emptied.notes_mut().clear();
    let saved = Dungeon::from_text(&emptied.to_text(), file).expect("an edit can be saved");
    assert!(saved.grid() == emptied.grid(), "saving changed the emptied map");
    check(&dungeon);
    _ = format::dry_run(&dungeon, file.with_file_name("export.json"), &Options::default());
    let mut for_players = Options::default();
    for_players.player = true;
    _ = format::dry_run(&dungeon, file.with_file_name("export.svg"), &for_players);
    let fields = dungeon.objects().map(|it| dungeon.fields_of_object(it)).chain([dungeon.fields()]);
    fields.for_each(|all| all.declared().for_each(|field| _ = all.get(&field.name)));
    let has_data = !dungeon.rules().is_empty() || !dungeon.classes().is_empty();
    if has_data || !dungeon.layers().is_empty() || dungeon.grid().has_storeys() {
        layered(&dungeon, file);
    }
    match dungeon.mode() {
        Mode::Defense => _ = Defense::new(&dungeon, 1).map(|it| play(it, defense::Idle)),
        Mode::Quest => _ = Quest::new(&dungeon, 1).map(|it| play(it, quest::Bot::default())),
        _ => _ = Walk::new(&dungeon).map(wander),
    }
}

/// Draws it, and holds that it opens again once it is saved as a Tiled map.
fn layered(dungeon: &Dungeon, file: &Path) {
    for view in [View::Isometric, View::TopDown] {
        let mut camera = Camera::new(96, 64);
        camera.set_view(view);
        Renderer::new().scene(&Stage::new(dungeon), &camera).to_picture();
    }
    let name = if dungeon.objects().len() % 2 == 0 { "export.tmx" } else { "export.tmj" };
    let is_written = format::write(dungeon, file.with_file_name(name), &Options::default()).is_ok();
    // The markup in a native file may have been spoilt by hand.
    if is_written && file.extension().is_some_and(|it| it != "ron") {
        format::read(file.with_file_name(name)).expect("what is saved opens");
    }
}

fn pack(file: &Path) {
    let mut sources = Sources::default();
    sources.packs.push(file.to_string_lossy().into_owned());
    thumbnails(&Catalog::load(sources));
}

fn art(file: &Path) {
    let dungeon = Dungeon::new(Grid::new(Size::new(1, 1).unwrap()));
    _ = Import::read(&[file.to_owned()], &dungeon).map(|it| thumbnails(&it.preview_catalog()));
}

fn thumbnails(catalog: &Catalog) {
    for entry in catalog.entries().iter().skip(Catalog::built_in().entries().len()).take(5) {
        Renderer::new().thumbnail(catalog, &entry.kind().clone().into(), View::Isometric);
    }
}

/// The input is packed first, since no changed one would get past gzip's checksum.
fn bundle(archive: &[u8]) {
    _ = Bundle::from_bytes(&FILE, archive);
    let mut packed = Vec::new();
    let mut packer = flate2::read::GzEncoder::new(archive, flate2::Compression::none());
    packer.read_to_end(&mut packed).expect("it is in memory");
    let Ok(bundle) = Bundle::from_bytes(&FILE, &packed) else { return };
    bundle.fonts().for_each(drop);
    for game in bundle.games() {
        match Campaign::is_named_by(game) {
            true => _ = Campaign::load_from(bundle.assets(), game).map(|it| it.heroes()),
            false => _ = Dungeon::load_from(bundle.assets(), game),
        }
    }
}

fn record(file: &Path) {
    match identify(file) {
        Ok((RecordKind::Campaign, _)) => {
            let Ok(mut progress) = CampaignProgress::resume(file) else { return };
            progress.outfit();
            _ = progress.set_out().map(|it| play(it.game().clone(), quest::Bot::default()));
        }
        Ok((_, Mode::Quest)) => resume_or_watch::<Quest>(file, quest::Bot::default()),
        Ok((_, Mode::Defense)) => resume_or_watch::<Defense>(file, defense::Idle),
        Ok(_) => resume_or_watch::<Walk>(file, Wanderer(0)),
        Err(_) => {}
    }
}

/// Answers whoever speaks, and otherwise clicks each element that has an id, in turn.
struct Wanderer(usize);

impl Player<Walk> for Wanderer {
    fn command(&mut self, walk: &Walk) -> Option<walk::Command> {
        self.0 += 1;
        if walk.speech().is_some() {
            return Some(walk::Command::Answer((self.0 % 3).checked_sub(1)));
        }
        let grid = walk.dungeon().grid();
        let elements = grid.blocks().take(MOST_CELLS).flat_map(|(cell, _)| grid.elements_at(cell));
        let named = Vec::from_iter(elements.filter(|(_, it)| it.properties().id.is_some()));
        let (place, _) = *named.get(self.0 % named.len().max(1))?;
        Some(walk.click(place.cell, Some(place)))
    }
}

/// Plays for long enough to get to things and set their rules off.
fn wander(mut walk: Walk) {
    let (mut player, ticks) = (Wanderer(0), if walk.dungeon().rules().is_empty() { 1 } else { 90 });
    for _ in 0..TICKS {
        _ = player.command(&walk).map(|command| walk.apply(command));
        (0..ticks).for_each(|_| _ = walk.tick());
    }
}

fn resume_or_watch<G: Game>(file: &Path, player: impl Player<G>) {
    if let Ok(recording) = Recording::<G>::resume(file) {
        play(recording.game().clone(), player);
    } else if let Ok(replay) = Replay::<G>::load(file) {
        let mut playback = replay.play();
        (0..TICKS).for_each(|_| _ = playback.tick());
    }
}

fn play<G: Game>(mut game: G, mut player: impl Player<G>) {
    for _ in 0..TICKS {
        _ = player.command(&game).map(|command| game.apply(command));
        game.tick();
    }
}
