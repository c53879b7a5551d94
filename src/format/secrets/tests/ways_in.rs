use super::*;
use crate::catalog::{Definition, Group, Look, Sources};
use crate::grid::{Destination, Kind};

/// Three areas that only stairs can join. A secret door divides the first.
#[rustfmt::skip]
const LEVELS: [&str; 5] = [
    "+-+-+-+ +-+-+ +-+-+",
    "|. .S.| |. .| |. .|",
    "+   +-+ +-+-+ +-+-+",
    "|. .|              ",
    "+-+-+              ",
];

/// [`LEVELS`], with things in its first row.
fn levels(things: &[(i32, Element)]) -> Grid {
    let mut grid = sketch(&LEVELS);
    for (x, thing) in things {
        let zone = if thing.has(Trait::Start) { Zone::Top } else { Zone::Center };
        grid.place(Cell::new(*x, 0), zone, thing.clone());
    }
    grid
}

fn thing(name: &str) -> Element {
    kind(name).into()
}

fn leading(stairs: Kind, id: &str) -> Element {
    let to = Destination { file: None, marker: Some(id.to_owned()) };
    Element::new(stairs).with_properties(|all| all.leads_to = Some(to))
}

fn landing(id: &str) -> Element {
    thing("stairs-up").with_properties(|all| all.id = Some(id.to_owned()))
}

/// The first row of the copy, with `.` for floor, and the warnings.
fn first_row(dungeon: &Dungeon) -> Result<(String, String), SecretsError> {
    let (grid, warnings) = without_secrets(dungeon)?;
    let symbol = |x| if grid.block(Cell::new(x, 0)).has_ground() { '.' } else { ' ' };
    let row: String = (0..grid.size().width()).map(symbol).collect();
    Ok((row.trim_end().to_owned(), warnings.iter().map(Warning::to_string).collect()))
}

fn copy(things: &[(i32, Element)]) -> Result<(String, String), SecretsError> {
    first_row(&Dungeon::new(levels(things)))
}

fn row(cells: &str) -> Result<(String, String), SecretsError> {
    Ok((cells.to_owned(), String::new()))
}

#[test]
fn the_known_side_has_the_start_or_else_a_hero_or_else_the_stairs_up() {
    assert_eq!(copy(&[(0, thing("dwarf")), (2, thing("start"))]), row("  . .. .."));
    assert_eq!(copy(&[(0, thing("stairs-up")), (2, thing("dwarf"))]), row("  . .. .."));
    assert_eq!(copy(&[(0, thing("stairs-down")), (2, thing("stairs-up"))]), row("  . .. .."));
    assert_eq!(copy(&[(0, thing("stairs-up")), (2, thing("stairs-down"))]), row("..  .. .."));
}

#[test]
fn with_no_way_in_or_one_on_each_side_there_is_no_copy() {
    let [west, east] = [0, 2].map(|x| Cell::new(x, 0));
    assert_eq!(copy(&[]), Err(SecretsError::NoEntrance(east)));
    assert_eq!(copy(&[(0, thing("stairs-down"))]), Err(SecretsError::NoEntrance(east)));
    for name in ["stairs-up", "party-start"] {
        let both = [(0, thing(name)), (2, thing(name))];
        assert_eq!(copy(&both), Err(SecretsError::TwoEntrances(west, east)));
    }
    // Stairs that others lead to are no way in from outside.
    let inner = [(2, leading(kind("stairs-down"), "vault")), (4, landing("vault"))];
    assert_eq!(copy(&inner), Err(SecretsError::NoEntrance(east)));
}

#[test]
fn a_map_with_no_room_to_hide_needs_no_way_in() {
    assert_seen_as(&["+-+-+", "|.D.|", "+-+-+"].map(|row| [row; 2]));
    assert_seen_as(&[
        ["+-+-+-+-+", "+-+-+-+-+"],
        ["|. .S. .|", "|. .|. .|"],
        ["+   +   +", "+   +   +"],
        ["|. .D. .|", "|. .D. .|"],
        ["+-+-+-+-+", "+-+-+-+-+"],
    ]);
}

#[test]
fn what_only_a_hidden_room_s_stairs_lead_to_goes_however_many_flights_deep() {
    let down = |id| leading(kind("stairs-down"), id);
    let mut things = vec![
        (0, thing("start")),
        (2, down("a")),
        (4, landing("a")),
        (5, down("b")),
        (7, landing("b")),
    ];
    assert_eq!(copy(&things), row(".."));
    things.push((1, down("b")));
    assert_eq!(copy(&things), row("..     .."));
}

#[test]
fn stairs_out_of_a_vault_are_no_way_into_it() {
    let home = thing("start").with_properties(|all| all.id = Some("home".to_owned()));
    let things = [
        (0, home),
        (2, leading(kind("stairs-down"), "vault")),
        (4, landing("vault")),
        (5, leading(kind("stairs-up"), "home")),
    ];
    assert_eq!(copy(&things), row("..     .."));
}

#[test]
fn an_area_that_hidden_stairs_may_lead_to_goes_with_a_warning() {
    let unlinked = |x| [(0, thing("start")), (x, thing("stairs-down")), (4, thing("stairs-up"))];
    assert_eq!(copy(&unlinked(1)), row("..  .. .."));
    let (cells, warning) = copy(&unlinked(2)).unwrap();
    assert_eq!(cells, "..     ..");
    assert!(warning.starts_with("left out 1 area with no known way in, as at (4, 0)"), "{warning}");
}

#[test]
fn an_area_with_a_secret_door_and_no_way_in_goes_whole_with_a_warning() {
    let (cells, warning) = copy(&[(4, thing("start"))]).unwrap();
    assert_eq!(cells, "    .. ..");
    assert!(warning.contains("(2, 0)"), "{warning}");
}

#[test]
fn what_only_a_secret_trapdoor_leads_to_goes() {
    let mut trapdoor = Definition::new("mine:trapdoor", Group::Prop, Look::Model("steps".into()));
    trapdoor.traits = [Trait::Stairs, Trait::Secret].into_iter().collect();
    let catalog = Catalog::load(Sources { kinds: vec![trapdoor], ..Sources::default() });
    let way_down = leading(catalog.kind("mine:trapdoor"), "vault");
    let mut dungeon =
        Dungeon::new(levels(&[(0, thing("start")), (1, way_down), (4, landing("vault"))]));
    dungeon.set_catalog(catalog);
    assert_eq!(first_row(&dungeon), row("..     .."));
}
