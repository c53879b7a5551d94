//! The wire tool, and picking a rule's target on the map.

use super::*;
use crate::dungeon::{Action, Requirement, Rule, Thing, Trigger};

impl Editor {
    /// Puts a thing of `kind` in the cell (`x`, 0): a door or a torch on its north side.
    pub(super) fn put(&mut self, x: i32, kind: &str) -> Place {
        let group = self.dungeon().catalog().get(kind).unwrap().definition().group;
        let (cell, zone) = (Cell::new(x, 0).on(self.level()), group.zone().unwrap_or(Zone::North));
        self.must(Command::AddElement { cell, zone, kind: kind.into() });
        Place { cell, zone, index: 0 }
    }

    pub(super) fn drag_wire(&mut self, from: Place, to: Place) -> Outcome {
        self.using(Tool::Wire).stroke_with(Button::Primary, &[on(from), on(to)])
    }

    /// Its rules, as a file has them but for the names of their fields.
    pub(super) fn rules(&self) -> Vec<String> {
        let brief = |it: &Rule| format!("{:?} {:?}", it.when, it.then).replace('"', "");
        self.dungeon().rules().iter().map(brief).collect()
    }
}

pub(super) fn on(place: Place) -> Pointer {
    mid(place.cell.x, place.cell.y).over(place)
}

#[test]
fn a_wire_makes_the_rule_that_its_ends_suggest_in_one_step() {
    for (from, to, rule) in [
        ("lever", "portcullis", "Used(lever) [Toggle(portcullis)]"),
        ("lever", "chest", "Used(lever) [Toggle(chest)]"),
        ("lever", "lever", "Used(lever) [Toggle(lever 2)]"),
        ("pressure-plate", "door", "Entered(pressure plate) [Open(door)]"),
        ("lever", "brazier", "Used(lever) [Light(brazier)]"),
        ("chest", "spawner", "Opened(chest) [Spawn(spawner)]"),
        ("pressure-plate", "marker", "Entered(pressure plate) [Teleport(marker)]"),
        ("ring", "barrel", "Taken(ring) [Hide(barrel)]"),
        ("orc", "door", "Died(orc) [Open(door)]"),
    ] {
        let mut editor = field(4, 1, "stone");
        let (from, to, before) = (editor.put(0, from), editor.put(3, to), editor.dungeon().clone());
        editor.drag_wire(from, to).unwrap();
        assert_eq!(editor.rules(), [rule]);
        assert_eq!(editor.grid().element(to).unwrap().properties().doused, rule.contains("Light"));
        let link = Link { from: Thing::Element(from), to: Thing::Element(to), rule: Some(0) };
        assert_eq!(editor.links(), [link]);
        assert_eq!(editor.drag_wire(from, to), Err(Refusal::AlreadyWired));
        assert_eq!(*editor.must(Command::Undo).dungeon(), before);
    }
}

#[test]
fn the_hint_says_what_a_wire_will_do_before_it_is_made() {
    let mut editor = field(4, 1, "stone");
    let (lever, chest) = (editor.put(0, "lever"), editor.put(3, "chest"));
    editor.describe(chest, |all| all.starts_hidden = true);
    editor.using(Tool::Wire).must(Command::Pointer(Gesture::Press(on(lever), Button::Primary)));
    // The ground of its cell is enough.
    editor.must(Command::Pointer(Gesture::Drag(mid(3, 0))));
    assert_eq!(editor.hint(), "Using the lever will show the chest.");
    assert_eq!(editor.loose_wire().unwrap().to, Some(Thing::Element(chest)));
    let before = editor.dungeon().clone();
    editor
        .must(Command::Pointer(Gesture::Drag(mid(1, 0))))
        .must(Command::Pointer(Gesture::Release));
    assert_eq!(*editor.dungeon(), before);
    assert_eq!(editor.refusal(mid(1, 0)), Refusal::NothingToWire);
}

#[test]
fn two_clicks_wire_teleporters_on_two_storeys_and_a_right_click_parts_them() {
    let mut editor = field(4, 2, "stone");
    let lower = editor.put(0, "teleporter");
    let upper = editor.on(1).room((0, 0), (3, 1)).put(2, "teleporter");
    editor.on(0).using(Tool::Wire).left(&[on(lower)]).on(1).left(&[on(upper)]);
    let ends = Vec::from_iter(editor.links().into_iter().map(|it| [it.from, it.to]));
    assert_eq!(ends, [[lower, upper], [upper, lower]].map(|it| it.map(Thing::Element)));
    assert!(editor.rules().is_empty());
    assert_eq!(editor.right(&[on(upper)]).links(), []);
    assert_eq!(editor.stroke_with(Button::Secondary, &[on(upper)]), Err(Refusal::NoWire));
}

#[test]
fn an_area_gets_a_name_when_it_is_wired() {
    let mut editor = field(6, 3, "stone");
    let door = editor.put(5, "door");
    editor.using(Tool::Object).set(|it| it.object_mode = ObjectMode::Rectangle);
    editor.left(&[Pointer::at(0.0, 0.0), Pointer::at(3.0, 3.0)]);
    editor.using(Tool::Wire).left(&[mid(1, 1), on(door)]);
    assert_eq!(editor.rules(), ["Entered(area) [Open(door)]"]);
    assert_eq!(editor.dungeon().object(0).unwrap().name, "area");
}

#[test]
fn a_lever_is_offered_a_wire_until_it_has_one() {
    let mut editor = field(4, 1, "stone");
    let door = editor.put(3, "door");
    let lever = editor.painting("lever").left(&[mid(0, 0)]).unwired().unwrap();
    editor.must(Command::WireFrom(lever)).left(&[on(door)]);
    assert_eq!((editor.rules().len(), editor.unwired()), (1, None));
}

#[test]
fn a_target_is_picked_in_place_of_the_tool_and_must_be_of_the_right_sort() {
    let mut editor = field(4, 1, "stone");
    let (table, door) = (editor.put(0, "barrel"), editor.put(3, "door"));
    let opens = |name: &str| Rule::new(Trigger::Started, vec![Action::Open(name.into())]);
    editor.must(Command::Rules(RuleEdit::Rule(ListEdit::Insert(0, opens("")))));
    let edit = RuleEdit::Rule(ListEdit::Set(0, opens(TargetPick::PLACEHOLDER)));
    let pick = TargetPick { needs: Requirement::Opens, replaces: String::new(), edit };
    let pick = Command::PickTarget(pick.into());
    assert!(editor.must(pick.clone()).must(Command::Escape).target_pick().is_none());

    editor.using(Tool::Eraser).must(pick);
    assert_eq!(editor.refusal(on(table)), Refusal::NotTarget(Requirement::Opens));
    editor.left(&[on(door)]);
    assert_eq!(editor.rules(), ["Started [Open(door)]"]);
    assert_eq!((editor.count("barrel"), editor.count("door"), editor.target_pick()), (1, 1, None));
}

#[test]
fn an_adventure_of_wires_and_a_trade_is_proved_and_a_misspelt_one_is_not() {
    let findings = |wants: &str| {
        let mut editor = field(7, 3, "stone");
        // The lever opens the way to the ring, and the trade the way to the chest.
        for (x, y, kind) in [(3, 0, "portcullis"), (5, 0, "door")] {
            let (cell, zone) = (Cell::new(x, y), Zone::West);
            editor.must(Command::AddElement { cell, zone, kind: kind.into() });
            for cell in [cell.offset(0, 1), cell.offset(0, 2)] {
                editor.must(Command::AddElement { cell, zone, kind: "brick-wall".into() });
            }
        }
        editor.must(Command::AddElement {
            cell: Cell::new(1, 1),
            zone: Zone::Center,
            kind: "start".into(),
        });
        let [lever, figure, _, chest] = [(0, "lever"), (1, "innkeeper"), (4, "ring"), (6, "chest")]
            .map(|(x, it)| editor.put(x, it));
        editor.drag_wire(lever, place(3, 0, Zone::West, 0)).unwrap();
        editor.describe(place(5, 0, Zone::West, 0), |all| all.lock = Some("iron".into()));
        let trade = Trade { wants: wants.into(), gives: "iron".into() };
        editor.must(Command::Rules(RuleEdit::AddTalk(figure, Some(trade))));
        editor.must(Command::Rules(RuleEdit::AddRuleFor(Thing::Element(chest))));
        let wins = Rule { then: vec![Action::Win], ..editor.dungeon().rules()[2].clone() };
        editor.must(Command::Rules(RuleEdit::Rule(ListEdit::Set(2, wins))));
        assert!(editor.dungeon().dialogues()[0].lines[1].text.ends_with("the iron key."));
        Vec::from_iter(crate::check::check(editor.dungeon()).iter().map(|it| it.lint()))
    };
    assert_eq!(findings("ring"), [""; 0]);
    let misspelt = findings("rign");
    assert!(misspelt.contains(&"unwinnable") && misspelt.contains(&"never-set"), "{misspelt:?}");
}
