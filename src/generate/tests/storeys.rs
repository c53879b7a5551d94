//! Keeps, crypts and the shapes of rooms.

use super::*;
use crate::grid::Side;

fn built(
    style: Style,
    seed: u64,
    storeys: u8,
    width: i32,
    height: i32,
) -> Result<Dungeon, TooSmall> {
    Recipe::new(style, seed).with_storeys(storeys).generate(Size::new(width, height).unwrap())
}

fn kinds(grid: &Grid) -> BTreeSet<&str> {
    grid.blocks().flat_map(|(_, block)| block.elements()).map(|(_, it)| it.kind().name()).collect()
}

#[test]
fn keeps_rise_and_crypts_sink_with_every_storey_in_use_and_reached() {
    for seed in 1000..1080 {
        let mut random = Random::new(seed);
        let style = [Style::Keep, Style::Crypt][seed as usize % 2];
        let storeys = *random.pick(&[1, 2, 2, 3, 4, 5, 7, MAX_STOREYS]).unwrap();
        let [width, height] =
            [(); 2].map(|()| random.range(10..=if storeys > 5 { 24 } else { 44 }));
        let label = format!("{style:?} {width}x{height}x{storeys}, seed {seed}");
        let dungeon = built(style, seed, storeys, width, height).unwrap();
        let (grid, others) = (dungeon.grid(), i32::from(storeys) - 1);
        assert_eq!(
            grid.levels(),
            if style == Style::Keep { 0..=others } else { -others..=0 },
            "{label}"
        );
        for level in grid.levels() {
            assert!(grid.blocks_on(level).any(|(_, it)| it.has_ground()), "{label}: level {level}");
        }
        assert_sound(&dungeon, &label);
    }
}

#[test]
fn a_keeps_rooms_stand_on_one_another_and_are_covered() {
    for seed in 0..20 {
        let dungeon = made(Style::Keep, seed, 32, 32);
        let grid = dungeon.grid();
        for label in dungeon.room_labels().into_iter().filter(|it| it.cell.level > 0) {
            let column = || grid.levels().map(|level| label.cell.on(level));
            let is_built = |cell: Cell| {
                Area::from(cell).grown(5).cells().any(|it| grid.block(it).has_ground())
            };
            assert!(column().filter(|it| it.level < label.cell.level).all(is_built), "seed {seed}");
            let is_covered =
                column().any(|it| it.level >= label.cell.level && !grid.is_open_above(it));
            let is_under_stairs = dungeon.is_stairwell(label.cell.above());
            assert!(is_covered || is_under_stairs, "seed {seed}: {}", label.name);
        }
    }
}

#[test]
fn keeps_and_crypts_have_stairs_ladders_galleries_and_roofs() {
    for (style, wanted) in [
        (
            Style::Keep,
            &[
                "steps",
                "ladder",
                "railing",
                "battlement",
                "window",
                "portcullis",
                "gabled-roof",
                "flat-roof",
            ][..],
        ),
        (Style::Crypt, &["steps", "ladder", "railing", "tomb", "grave", "pillar"]),
    ] {
        let dungeons = Vec::from_iter((0..12).map(|seed| made(style, seed, 32, 32)));
        let found = BTreeSet::from_iter(dungeons.iter().flat_map(|it| kinds(it.grid())));
        assert!(wanted.iter().all(|it| found.contains(it)), "{style:?} has {found:?}");
        for dungeon in &dungeons {
            assert!(
                dungeon.grid().area().cells().any(|cell| dungeon.is_stairwell(cell)),
                "{}",
                dungeon.name()
            );
        }
    }
}

#[test]
fn one_storey_has_round_l_shaped_and_pillared_rooms() {
    let setting = Recipe::new(Style::Rooms, 1).begin().0;
    let area = Size::new(64, 64).unwrap().area();
    let mut layout = Layout::new(setting, area, area.cells());
    rooms::lay_out(&mut layout, &mut Random::new(1));
    assert!(layout.rooms.iter().any(|it| matches!(it.shape, room::Shape::L(_))
        && it.cells(&layout).count() < it.area.cell_count()));
    assert!(layout.rooms.iter().any(|it| it.pillars(&layout).count() >= 4));

    let dungeon = made(Style::Rooms, 1, 64, 64);
    let is_curved =
        |(cell, direction, _)| !dungeon.grid().bend(Side { cell, direction }).is_straight();
    assert!(dungeon.grid().edges().any(is_curved));
}

#[test]
fn storeys_past_a_limit_are_refused() {
    let refusal =
        |style, storeys, side| built(style, 0, storeys, side, side).unwrap_err().to_string();
    assert_eq!(
        refusal(Style::Keep, 0, 20),
        "a generated keep or crypt has 1 to 16 storeys, and not 0"
    );
    assert_eq!(
        refusal(Style::Crypt, 17, 20),
        "a generated keep or crypt has 1 to 16 storeys, and not 17"
    );
    assert_eq!(
        refusal(Style::Maze, 2, 20),
        "the style maze has one storey; a keep or a crypt can have more"
    );
    assert!(refusal(Style::Keep, 5, 2048).contains("limit"));
}

#[test]
fn a_selection_is_filled_on_its_own_storey() {
    for &style in Style::ALL {
        let mut dungeon = Dungeon::new(Grid::new(Size::new(24, 24).unwrap()));
        dungeon.grid_mut().set_levels(-1..=1).unwrap();
        let site = Area::sized(Cell::new(2, 2), 20, 20).on(-1);
        Recipe::new(style, 3).fill(&mut dungeon, site.cells());
        let built = Vec::from_iter(dungeon.grid().blocks().filter(|(_, it)| !it.is_empty()));
        assert!(
            built.len() > 50 && built.iter().all(|(cell, _)| site.contains(*cell)),
            "{style:?}"
        );
        assert_eq!(cut_off(dungeon.grid()), [], "{style:?}");
    }
}
