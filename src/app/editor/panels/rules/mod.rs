//! The Rules tab, with its pages of rules, dialogues and goals, and what the inspector shows of them.

mod dialogues;
mod goals;
mod inspector;
mod parts;
mod rule_form;
mod rule_list;
mod sentence;
mod vocabulary;

use std::sync::Arc;

use egui::{Context, Id, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::{PanelContext, UiCommand, form};
use crate::app::settings::Tab;
use crate::app::text::Lines;
use crate::dungeon::{Action, Dungeon, Named, Owner, Rule, ThingIndex, Trigger};
use crate::edit::{Command, ListEdit, RuleEdit, Tool};
use sentence::Sentence;
use vocabulary::RulePart;

pub(super) use inspector::{area, element};
#[cfg(test)]
pub(super) use vocabulary::every_part;

/// With fewer rules than this, no filter is offered.
const FEWEST_FILTERED: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Rules,
    Dialogues,
    Goals,
}

/// What is open. The tab, the inspector and the map's arrows share it, so it is in egui's memory.
#[derive(Clone, Default, PartialEq)]
pub struct RulesView {
    page: Page,
    rule: Option<usize>,
    dialogue: Option<usize>,
    filter: String,
    /// Whether the open rule is yet to be brought into view.
    scrolls: bool,
}

impl RulesView {
    pub fn load(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// The rule that is open in the tab.
    pub fn listed_rule(&self) -> Option<usize> {
        self.rule.filter(|_| self.page == Page::Rules)
    }

    /// Opens a rule or a dialogue, or the goals.
    pub fn open(ctx: &Context, owner: Owner) {
        let mut view = Self::default();
        match owner {
            Owner::Rule(index) => view.open_rule(Some(index)),
            Owner::Dialogue(index) => (view.page, view.dialogue) = (Page::Dialogues, Some(index)),
            Owner::Goal(_) => view.page = Page::Goals,
        }
        view.store(ctx);
    }

    fn store(self, ctx: &Context) {
        if self != Self::load(ctx) {
            ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
            ctx.request_repaint();
        }
    }

    fn open_rule(&mut self, index: Option<usize>) {
        (self.rule, self.scrolls) = (index, index.is_some());
    }

    fn open_dialogue(&mut self, cx: &mut PanelContext, index: usize) {
        (self.page, self.dialogue) = (Page::Dialogues, Some(index));
        cx.commands.push(UiCommand::ShowTab(Tab::Rules));
    }
}

/// What menus call `action`.
pub fn verb(action: &Action) -> &'static str {
    action.term_in(Action::TERMS).label
}

/// Whether there is what `name` names. Flags and their like need no declaring.
fn is_known(dungeon: &Dungeon, things: &ThingIndex, named: Named, name: &str) -> bool {
    match named {
        Named::Element | Named::Place => things.get(name).is_some(),
        Named::Dialogue => dungeon.dialogues().iter().any(|it| it.name == name),
        Named::Kind => dungeon.catalog().knows(name),
        _ => true,
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (mut view, things) = (RulesView::load(ui.ctx()), cx.editor.things());
    let pages =
        [(Page::Rules, "Rule list"), (Page::Dialogues, "Dialogues"), (Page::Goals, "Goals")];
    view.page = form::choice(ui, view.page, &pages).unwrap_or(view.page);
    ui.separator();
    match view.page {
        Page::Rules => {
            let listed = header(ui, cx, &mut view);
            view.store(ui.ctx());
            return rule_list::show(ui, cx, &things, &listed);
        }
        Page::Dialogues => dialogues::show(ui, cx, &things, &mut view.dialogue),
        Page::Goals => goals::show(ui, cx, &things),
    }
    view.store(ui.ctx());
}

/// What is above the rules, and the places of those that its filter lets through.
fn header(ui: &mut Ui, cx: &mut PanelContext, view: &mut RulesView) -> Vec<usize> {
    let rules = cx.editor.dungeon().rules();
    if rules.is_empty() {
        let text = "A rule says what happens when something else does. With the wire tool, drag \
                    from a lever to a door for your first.";
        form::empty_state(ui, icon::LIGHTNING, text);
    }
    ui.columns(2, |columns| {
        if form::wide_button(&mut columns[0], (icon::PLUGS_CONNECTED, "Draw a wire")).clicked() {
            cx.run(Command::UseTool(Tool::Wire));
        }
        if form::wide_button(&mut columns[1], (icon::PLUS, "New rule")).clicked() {
            let new = Rule::new(Trigger::Started, Vec::new());
            cx.run(Command::Rules(RuleEdit::Rule(ListEdit::Insert(rules.len(), new))));
            view.open_rule(Some(rules.len()));
        }
    });
    if rules.len() >= FEWEST_FILTERED || !view.filter.is_empty() {
        let field = TextEdit::singleline(&mut view.filter);
        let hint = format!("Filter {} rules", rules.len());
        if form::wide_text_field(ui, field, Lines::One, "Filter the rules", &hint).changed() {
            view.open_rule(None);
        }
    }
    if view.filter.is_empty() {
        return (0..rules.len()).collect();
    }
    let texts = searched_texts(ui, &cx.editor.dungeon().details().rules);
    let filter = view.filter.to_lowercase();
    let words = Vec::from_iter(filter.split_whitespace());
    let passes = |index: usize| words.iter().all(|word| texts[index].contains(word));
    // A rule doesn't vanish while it is being changed.
    (0..rules.len()).filter(|&index| view.rule == Some(index) || passes(index)).collect()
}

/// Some rules, and a text for each.
type SearchedTexts = (Arc<Vec<Rule>>, Arc<[String]>);

/// What the filter looks through, for each rule. It is kept until they change.
fn searched_texts(ui: &Ui, rules: &Arc<Vec<Rule>>) -> Arc<[String]> {
    let id = ui.id().with("searched texts");
    let kept: Option<SearchedTexts> = ui.data(|data| data.get_temp(id));
    if let Some((_, texts)) = kept.filter(|(known, _)| Arc::ptr_eq(known, rules)) {
        return texts;
    }
    let text = |(number, rule): (usize, _)| {
        let [when, then] = Sentence::of(rule);
        format!("{number} {when} {then}").to_lowercase()
    };
    let texts = Arc::<[String]>::from_iter((1..).zip(rules.iter()).map(text));
    ui.data_mut(|data| data.insert_temp(id, (rules.clone(), texts.clone())));
    texts
}
