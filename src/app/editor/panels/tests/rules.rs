//! The forms for rules, dialogues and goals.

use egui::accesskit::Role;

use super::*;
use crate::dungeon::{Action as Act, Condition, Next, Rule, Trigger};
use crate::edit::{ListEdit, RuleEdit};

impl Window {
    fn with_rules(&mut self, rules: Vec<Rule>) -> &mut Self {
        let mut dungeon = self.dungeon().clone();
        *dungeon.rules_mut() = rules;
        self.state_mut().document.editor = Editor::new(dungeon);
        self.click("Rules")
    }

    fn click_map(&mut self, x: i32) -> &mut Self {
        let pointer = Pointer::at(x as f32 + 0.5, 0.5);
        self.command(Command::Pointer(Gesture::Press(pointer, Button::Primary)));
        self.command(Command::Pointer(Gesture::Release))
    }
}

#[test]
fn a_rule_is_made_from_menus_a_click_on_the_map_and_typing() {
    let things = [(1, Zone::Center, "lever"), (3, Zone::Center, "chest")];
    let mut window = Window::of(hall(&things), &[]);
    window.point(Tool::Select, 1, Zone::Center).choose("Add a rule");
    window.reach("Add an action").click("Open").click_map(3);
    window.reach("Add to Only if").click("Flag not set").click_field("Flag").type_text("jammed");
    window.click("Only once");
    let only_if = vec![Condition::Not(Condition::Flag("jammed".into()).into())];
    let rule = Rule::new(Trigger::Used("lever".into()), vec![Act::Open("chest".into())]);
    assert_eq!(window.dungeon().rules(), [Rule { only_if, once: true, ..rule }]);
    assert!(window.shows("Once, when lever is used, if jammed is not set: open chest"));
    assert_eq!(window.steps(), [&["Add rule"][..], &["Edit rule"; 5]].concat());
    // Another verb keeps the target.
    window.click("Open").click("Toggle");
    assert_eq!(window.dungeon().rules()[0].then, [Act::Toggle("chest".into())]);
}

#[test]
fn a_thousand_rules_are_filtered_and_only_those_in_view_are_laid_out() {
    let rule = |number| Rule::new(Trigger::Started, vec![Act::Set(format!("flag{number}"))]);
    let mut window = Window::of(hall(&[]), &[]);
    window.with_rules((0..1000).map(rule).collect());
    assert!(window.get_all_by_label_contains("When the level starts").count() < 20);
    window.click_field("Filter the rules").type_text("flag99");
    window.click("When the level starts: set flag990").click("Run it sooner");
    assert_eq!(window.dungeon().rules()[99..=100], [rule(990), rule(99)]);
    window.click("Duplicate the rule");
    assert_eq!(window.dungeon().rules()[100], rule(990));
    window.click("Delete the rule");
    assert_eq!(window.steps(), ["Move rule", "Add rule", "Remove rule"]);
}

#[test]
fn every_part_has_a_form_and_a_sentence_and_showing_it_changes_nothing() {
    let mut window = Window::of(hall(&[]), &[]);
    let (triggers, conditions, actions) = super::super::rules::every_part();
    assert_eq!((triggers.len(), conditions.len(), actions.len()), (14, 12, 23));
    let rule = |when| Rule { only_if: conditions.clone(), ..Rule::new(when, actions.clone()) };
    window.with_rules(vec![rule(Trigger::HeroDied)]).choose("When a hero dies");
    for when in triggers {
        window.command(Command::Rules(RuleEdit::Rule(ListEdit::Set(0, rule(when.clone())))));
        assert_eq!(window.dungeon().rules(), [rule(when)]);
        assert_eq!(window.get_all_by_label("Remove the action").count(), actions.len());
        assert!(!window.shows("@") && !window.shows("#"));
    }
}

#[test]
fn a_figure_gets_a_line_and_then_a_dialogue_with_a_choice() {
    let mut window = Window::of(hall(&[(1, Zone::Center, "innkeeper")]), &[]);
    window.point(Tool::Select, 1, Zone::Center);
    window.get_by_role_and_label(Role::MultilineTextInput, "Says").click();
    window.settle().type_text("Hello");
    assert_eq!(window.properties(1, Zone::Center).text.as_deref(), Some("Hello"));
    window.click("Add dialogue…").click("Add choice to the line").reach("Add a line");
    window.reach("Choice's text").type_text("More").reach("Leads to").click("2. ");
    let lines = &window.dungeon().dialogues()[0].lines;
    assert_eq!((&*lines[0].text, &*lines[0].choices[0].text), ("Hello", "More"));
    assert_eq!(lines[0].choices[0].next, Next::Line(lines[1].label.clone()));
    assert_eq!(window.dungeon().dialogues()[0].follow(0, &lines[0].choices[0].next), 1);
}

#[test]
fn a_trade_is_written_from_two_names() {
    let mut window = Window::of(hall(&[(1, Zone::Center, "innkeeper")]), &[]);
    window.point(Tool::Select, 1, Zone::Center).click("Add a trade…");
    window.click("Choose: Wants").click("ring").click_field("Gives").type_text("iron");
    window.choose("Write the trade");
    let done = Vec::from_iter(window.dungeon().actions().cloned());
    assert_eq!(
        done[..3],
        [Act::Talk("innkeeper".into()), Act::Take("ring".into()), Act::Give("iron".into())]
    );
    assert!(window.shows("Line 1") && window.steps() == ["Add trade"]);
}

#[test]
fn a_goal_is_added_with_what_ticks_it_off() {
    let mut window = Window::of(hall(&[]), &[]);
    window
        .click("Rules")
        .click("Goals")
        .choose("New goal")
        .choose("Goal's text")
        .type_text("Find it");
    window.click("Add to Done if").click("Carries").click("Choose: Item").click("ring");
    let goal = &window.dungeon().goals()[0];
    assert_eq!((&*goal.text, &goal.done_if[..]), ("Find it", &[Condition::Has("ring".into())][..]));
}
