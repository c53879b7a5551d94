//! Holds the built-in models to the conventions of `docs/assets.md`.

use std::sync::LazyLock;

use super::{BoxOperation, IVec3, Model, Pose, PoseChange};
use crate::catalog::{Catalog, Group, Look};
use crate::grid::{Kind, Trait};
use crate::render::art::voxels::Voxels;

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::built_in);

fn model(name: &str) -> &'static Model {
    &CATALOG.art()[CATALOG.art().model(name).unwrap_or_else(|| panic!("no model is called {name}"))]
}

/// The built-in kinds of `group`, each with its model's name.
fn kinds_of(group: Group) -> Vec<(Kind, String)> {
    let entries = CATALOG.entries().iter().filter(|entry| entry.definition().group == group);
    let kinds: Vec<_> = entries
        .map(|entry| match &entry.definition().look {
            Look::Model(name) | Look::Wall(name) => (entry.kind().clone(), name.to_string()),
            look => panic!("{look:?} is no model"),
        })
        .collect();
    assert!(!kinds.is_empty());
    kinds
}

fn voxels(name: &str, pose: Pose) -> Voxels {
    Voxels::new(&model(name).boxes(pose))
}

#[test]
fn walls_span_their_edge_and_tall_ones_can_be_cut_with_their_posts() {
    for (kind, name) in kinds_of(Group::Wall) {
        let wall = voxels(&name, Pose::Rest);
        assert_eq!((wall.min.x, wall.max.x, wall.max.z), (-16, 16, kind.height()), "{name}");
        let like = model(&name).posts_of.as_ref().unwrap_or(&name);
        for name in [format!("{like}-post"), name] {
            assert_eq!(model(&name).has_pose(Pose::Cut), kind.has(Trait::BlocksFlying), "{name}");
            assert!(voxels(&name, Pose::Cut).max.z <= 24, "{name} hides the room when cut");
        }
    }
}

#[test]
fn a_doorway_is_clear_unless_its_door_is_shut() {
    let is_clear = |door: Voxels| {
        (-7..7).all(|x| (-4..4).all(|y| (0..34).all(|z| !door.is_filled(IVec3::new(x, y, z)))))
    };
    for (kind, name) in kinds_of(Group::Door) {
        assert!(is_clear(voxels(&name, Pose::Open)), "{name}");
        assert_eq!(is_clear(voxels(&name, Pose::Rest)), !kind.has(Trait::Door), "{name}");
    }
}

#[test]
fn figures_have_two_steps_that_differ() {
    for (_, name) in kinds_of(Group::Figure) {
        let [rest, left, right] = [Pose::Rest, Pose::StepLeft, Pose::StepRight]
            .map(|pose| model(&name).boxes(pose).iter().map(|one| one.min).collect::<Vec<_>>());
        assert!(rest != left && rest != right && left != right, "{name}");
    }
}

#[test]
fn a_figure_that_fights_strikes_forwards_and_a_trap_can_be_seen_to_have_sprung() {
    for (kind, name) in kinds_of(Group::Figure) {
        let is_in_quests = kind.has(Trait::Monster) || kind.has(Trait::PartyStart);
        if is_in_quests || model(&name).has_pose(Pose::Strike) {
            assert!(voxels(&name, Pose::Strike).max.y > voxels(&name, Pose::Rest).max.y, "{name}");
        }
    }
    for (kind, name) in kinds_of(Group::Prop) {
        assert!(!kind.has(Trait::Trap) || model(&name).has_pose(Pose::Open), "{name}");
    }
}

#[test]
fn a_fallen_figure_lies_on_the_ground() {
    for (_, name) in kinds_of(Group::Figure) {
        let (standing, fallen) = (voxels(&name, Pose::Rest), voxels(&name, Pose::Fallen));
        assert!(model(&name).has_pose(Pose::Fallen) && fallen.min.z == 0, "{name}");
        assert!(fallen.max.z <= standing.max.z && fallen.max != standing.max, "{name}");
    }
}

#[test]
fn figures_and_towers_fit_the_tile_of_an_export() {
    for (_, name) in kinds_of(Group::Tower).into_iter().chain(kinds_of(Group::Figure)) {
        for one in model(&name).boxes(Pose::Rest) {
            let reach = one.max.max(-one.min);
            let is_filled = matches!(one.operation, BoxOperation::Fill(_));
            let (aside, up) = (reach.x + reach.y, one.max.z + (reach.x + reach.y) / 2);
            assert!(!is_filled || (aside < 40 && up < 88), "{name}: {one:?}");
        }
    }
}

#[test]
fn what_moves_has_its_own_model_and_what_shoots_recoils() {
    for (kind, name) in kinds_of(Group::Tower).into_iter().chain(kinds_of(Group::Figure)) {
        assert_eq!(kind.name(), name);
        assert_eq!(model(&name).has_pose(Pose::Recoil), kind.has(Trait::Tower), "{name}");
    }
}

#[test]
fn props_keep_to_their_footprint_and_a_stack_rests_on_them() {
    for (kind, name) in kinds_of(Group::Prop) {
        let (prop, cells) = (voxels(&name, Pose::Rest), kind.footprint());
        let reach = prop.max.max(-prop.min);
        assert!(reach.x <= i32::from(cells.across) * 16, "{name} is too wide");
        assert!(reach.y <= i32::from(cells.along) * 16, "{name} is too long");
        assert!(!kind.has(Trait::Stacks) || prop.max.z == kind.height(), "{name}");
    }
}

#[test]
fn poses_name_only_parts_that_their_model_has() {
    for (name, model) in CATALOG.art().models() {
        for part in model.poses.values().flatten().map(PoseChange::part).chain(&model.hidden) {
            assert!(model.parts.iter().any(|(own, _)| own == part), "{name} has no {part:?}");
        }
    }
}

#[test]
fn no_box_is_empty() {
    for (name, model) in CATALOG.art().models() {
        for model_box in model.boxes(Pose::Rest) {
            let is_flame = matches!(model_box.operation, BoxOperation::Flame(..));
            assert!(is_flame || model_box.min.cmplt(model_box.max).all(), "{name}: {model_box:?}");
        }
    }
}
