use super::*;
use crate::catalog::{Catalog, Sources};
use crate::game::Recording;

const BOG: &str = r#"(version: 1, name: "bog",
    kinds: [(name: "stump", group: Nature, traits: [BlocksWalking], look: Model("rock")),
            (name: "totem", group: Tower, traits: [Tower, BlocksWalking], look: Model("statue"))],
    mobs: [(name: "Goblin", look: "goblin", health: 77, speed: 900, reward: 1),
           (name: "toad", look: "rat", health: 50, speed: 900, reward: 1)],
    towers: [(name: "archer", missile: Arrow, speed: 9000, levels: [
                 (look: "archer-tower", cost: 5, range: 2000, damage: 11, reload: 60000)]),
             (name: "totem", missile: Arrow, speed: 9000, targeting: Strongest, levels: [
                 (look: "bog:totem", cost: 9, range: 2000, damage: 13, reload: 60000)])])"#;

/// A small field that uses the pack, and the pack's folder.
fn bog() -> (Dungeon, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("bog.pack.ron"), BOG).unwrap();
    let mut dungeon = routed(field(3, 3), &[(0, 0), (2, 0)]);
    let (folder, packs) = (home.path().to_owned(), vec!["bog.pack.ron".to_owned()]);
    dungeon.set_catalog(Catalog::load(Sources { folder, packs, ..Sources::default() }));
    (dungeon, home)
}

#[test]
fn a_pack_adds_and_changes_mobs_and_a_save_outlives_the_pack() {
    let ((mut dungeon, home), save) = (bog(), tempfile::NamedTempFile::new().unwrap());
    let stump = dungeon.catalog().kind("bog:stump");
    dungeon.grid_mut().place(at(1, 0), Zone::Center, stump);
    let groups = [group("goblin", 1, 0, 100), group("toad", 1, 0, 100)];
    Recording::new(game(&dungeon, &groups)).save(save.path()).unwrap();
    drop(home);
    let mut game = Recording::<Defense>::resume(save.path()).unwrap().game().clone();
    game.call().tick();
    assert_eq!(game.mobs().map(|mob| mob.health).collect::<Vec<_>>(), [77, 50]);
    assert_eq!(game.ways()[0].cells.len(), 5);
}

#[test]
fn a_pack_adds_and_changes_towers_and_a_designer_can_place_them() {
    let (mut dungeon, _home) = bog();
    let totem = dungeon.catalog().kind("bog:totem");
    dungeon.grid_mut().place(at(1, 2), Zone::Center, totem);
    let mut game = game(&dungeon, &[group("toad", 1, 0, 100)]);
    assert_eq!(game.tower(at(1, 2)).unwrap().tower_type, BARRACKS + 1);
    assert_eq!(game.must(build(0, 1, ARCHER)).cash(), 995);
    assert_eq!(game.validate(Command::Upgrade(at(0, 1))), Err(Refusal::TopLevel));
    assert_eq!(hits(&game.call().finish()), [(0, 11), (0, 13)]);
}

#[test]
fn a_dungeon_s_own_numbers_come_after_its_packs() {
    let (mut dungeon, _home) = bog();
    let mut goblin = dungeon.defense_config().mobs[0].clone();
    goblin.health += 1;
    dungeon.defense_mut().mobs.push(goblin);
    let mut game = game(&dungeon, &one_goblin());
    game.call().tick();
    assert_eq!(game.leader().health, 78);
}
