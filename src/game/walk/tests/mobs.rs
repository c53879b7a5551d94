use super::*;
use crate::world::{Position, Role};

fn start(mut dungeon: Dungeon, waypoints: &[Cell], change: impl FnOnce(&mut Route)) -> Walk {
    let mut route = Route::new("main", waypoints.to_vec());
    change(&mut route);
    dungeon.routes_mut().push(route);
    Walk::new(&dungeon).unwrap()
}

fn mobs(walk: &Walk) -> Vec<Figure> {
    walk.figures().filter(|figure| figure.role == Role::Mob).collect()
}

fn columns(walk: &Walk) -> Vec<i32> {
    mobs(walk).iter().map(|mob| mob.position.from.x).collect()
}

#[test]
fn mobs_spawn_every_three_seconds_walk_a_cell_a_second_and_vanish() {
    let mut walk = start(row(" @ . . . . . "), &[at(0), at(5)], |_| ());
    assert_eq!((columns(&walk), &mobs(&walk)[0].kind), (vec![0], &kind("goblin")));
    for (ticks, expected) in [(179, &[2][..]), (1, &[3, 0]), (119, &[4, 1]), (1, &[2])] {
        wait(&mut walk, ticks);
        assert_eq!(columns(&walk), expected);
    }
}

#[test]
fn fast_mob_carries_its_distance_round_corners() {
    let dungeon = Dungeon::new(sketch(&["", " @ . . ", "", " . . . ", "", " . . . ", ""]));
    let waypoints = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)].map(Cell::from);
    let mut walk = start(dungeon, &waypoints, |_| ());
    walk.setup.config.mob.speed = Position::STEP * 13 / 4;
    walk.tick();
    let last_step = Position { from: waypoints[3], to: waypoints[4], progress: Position::STEP / 4 };
    assert_eq!((mobs(&walk)[0].position, mobs(&walk)[0].facing), (last_step, South));
    walk.tick();
    assert_eq!(mobs(&walk), []);
}

#[test]
fn patrol_is_one_mob_that_loops() {
    let mut walk = start(row(" @ . . "), &[at(0), at(2)], |route| route.patrol = true);
    for expected in [(0, East), (1, East), (2, West), (1, West)].repeat(3) {
        assert_eq!((columns(&walk), mobs(&walk)[0].facing), (vec![expected.0], expected.1));
        wait(&mut walk, 60);
    }
}

#[test]
fn mob_opens_a_door_as_it_passes_and_comes_into_view() {
    let mut walk = start(row(" . .D@ "), &[at(0), at(2)], |_| ());
    assert_eq!((wait(&mut walk, 59), walk.figures_in_view().count()), (vec![], 1));
    assert_eq!(walk.tick(), [Event::DoorOpened { cell: at(1), side: East }]);
    assert_eq!(walk.figures_in_view().count(), 2);
}

#[test]
fn broken_and_empty_routes_have_no_mobs_and_a_patrol_of_one_cell_stands_guard() {
    for waypoints in [&[at(0), at(2)][..], &[at(1)], &[]] {
        let mut walk = start(row(" @ .|. "), waypoints, |_| ());
        wait(&mut walk, 180);
        assert_eq!(mobs(&walk), []);
    }
    let mut walk = start(row(" @ . "), &[at(1)], |route| route.patrol = true);
    wait(&mut walk, 200);
    assert_eq!(mobs(&walk).iter().map(|it| it.position).collect::<Vec<_>>(), [Position::at(at(1))]);
}

#[test]
fn flying_route_has_flying_mobs() {
    let walk = start(row(" @ ~ . "), &[at(0), at(2)], |route| route.mover = Mover::Flyer);
    assert_eq!((mobs(&walk)[0].flies, &mobs(&walk)[0].kind), (true, &kind("bat")));
}

#[test]
fn mobs_of_a_route_by_cost_keep_out_of_the_shallows_whether_or_not_they_chase() {
    use crate::path::Footing::{AnyGround, ByCost};
    for (footing, chases) in
        [(AnyGround, false), (AnyGround, true), (ByCost, false), (ByCost, true)]
    {
        let dungeon = Dungeon::new(sketch(&["", " @ w w . ", "", " . . . . ", ""]));
        let mut walk =
            start(dungeon, &[at(3), at(0)], |it| (it.footing, it.chases) = (footing, chases));
        let mut visited = Vec::new();
        for _ in 0..320 {
            walk.tick();
            visited.extend(walk.figures().map(|it| it.position.to));
        }
        let passed = [at(1), Cell::new(1, 1)].map(|cell| visited.contains(&cell));
        assert_eq!(passed, [footing == AnyGround, footing == ByCost], "{footing:?} {chases}");
    }
}
