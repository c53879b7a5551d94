//! What the inspector adds for an element or an area: what it says, how it starts, and its rules.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::{RulesView, rule_list};
use crate::app::editor::form::{self, Field};
use crate::app::editor::panels::PanelContext;
use crate::dungeon::{Action, Named, Thing, Trigger};
use crate::edit::{Command, EditableFields, ElementEdit, RuleEdit, Trade};
use crate::grid::{Element, Place, Properties, Trait};

/// `place` is that of its anchor.
pub fn element(ui: &mut Ui, cx: &mut PanelContext, place: Place, element: &Element) {
    let changed = |change: &dyn Fn(&mut Properties)| {
        let mut all = Box::new(element.properties().clone());
        change(&mut all);
        Command::Element(place, ElementEdit::Properties(all))
    };
    let all = element.properties();
    ui.horizontal(|ui| {
        let (mut is_hidden, mut is_doused) = (all.starts_hidden, all.doused);
        let hidden = ui.checkbox(&mut is_hidden, "Starts hidden");
        if hidden.on_hover_text("Play begins without it, until a rule shows it").changed() {
            cx.run_alone(changed(&|all| all.starts_hidden = is_hidden));
        }
        if (element.kind().light().is_some() || is_doused)
            && ui.checkbox(&mut is_doused, "Starts unlit").changed()
        {
            cx.run_alone(changed(&|all| all.doused = is_doused));
        }
    });
    if element.has(Trait::Figure) {
        let talk = dialogue_of(cx, element);
        if !EditableFields::of(element, place.zone).text && (talk.is_none() || all.text.is_some()) {
            let says = all.text.as_deref().unwrap_or_default();
            let typed = Field::new("Says", says, "When it is spoken to").rows(2).show(ui);
            cx.typed(typed, |text| changed(&|all| all.text = Some(text.clone())));
        }
        talk_buttons(ui, cx, place, talk);
    }
    rules(ui, cx, Thing::Element(place));
}

pub fn area(ui: &mut Ui, cx: &mut PanelContext, index: usize) {
    rules(ui, cx, Thing::Area(index));
}

/// The dialogue that speaking to `figure` begins.
fn dialogue_of(cx: &PanelContext, figure: &Element) -> Option<usize> {
    let (dungeon, used) = (cx.editor.dungeon(), Trigger::Used(figure.properties().id.clone()?));
    let actions = dungeon.rules().iter().filter(|it| it.when == used).flat_map(|it| &it.then);
    actions.into_iter().find_map(|action| match action {
        Action::Talk(name) => dungeon.dialogues().iter().position(|it| it.name == *name),
        _ => None,
    })
}

fn talk_buttons(ui: &mut Ui, cx: &mut PanelContext, place: Place, talk: Option<usize>) {
    let (editor, id) = (cx.editor, ui.id().with("trade"));
    let (mut opened, new) = (None, editor.dungeon().dialogues().len());
    let mut trade: Option<Trade> = ui.data(|data| data.get_temp(id)).filter(|_| talk.is_none());
    if talk.is_some() {
        let edits = form::wide_button(ui, (icon::CHAT_CIRCLE_TEXT, "Edit dialogue…")).clicked();
        opened = talk.filter(|_| edits);
    } else {
        ui.columns(2, |columns| {
            if form::wide_button(&mut columns[0], "Add dialogue…").clicked() {
                cx.run(Command::Rules(RuleEdit::AddTalk(place, None)));
                opened = Some(new);
            }
            if form::wide_button(&mut columns[1], "Add a trade…").clicked() {
                trade = trade.take().xor(Some(Trade::default()));
            }
        });
    }
    if let Some(trade) = &mut trade {
        for (name, hint, item) in [
            ("Wants", "An item, such as ring", &mut trade.wants),
            ("Gives", "A key or an item", &mut trade.gives),
        ] {
            let typed =
                Field::new(name, item, hint).with_options(ui, || editor.suggestions(Named::Item));
            typed.text.into_iter().for_each(|text| *item = text);
        }
        let is_whole = !trade.wants.is_empty() && !trade.gives.is_empty();
        let make = |ui: &mut Ui| form::wide_button(ui, (icon::SWAP, "Write the trade"));
        if ui.add_enabled(is_whole, make).clicked() {
            cx.run(Command::Rules(RuleEdit::AddTalk(place, Some(trade.clone()))));
            opened = Some(new);
        }
    }
    ui.data_mut(|data| match trade {
        Some(trade) => _ = data.insert_temp(id, trade),
        None => data.remove::<Trade>(id),
    });
    if let Some(index) = opened {
        let mut view = RulesView::load(ui.ctx());
        view.open_dialogue(cx, index);
        view.store(ui.ctx());
    }
}

/// The rules that name `thing`, and the ways to add one.
fn rules(ui: &mut Ui, cx: &mut PanelContext, thing: Thing) {
    let dungeon = cx.editor.dungeon();
    let (name, all) = (thing.name(dungeon), dungeon.rules());
    let open = RulesView::load(ui.ctx()).rule;
    let mut listed =
        Vec::from_iter((0..all.len()).filter(|&at| name.is_some_and(|it| all[at].mentions(it))));
    // A rule doesn't vanish while it is being changed.
    let id = ui.id().with("open rule");
    let was_listed = ui.data(|data| data.get_temp(id)).is_some_and(|it: Option<usize>| it == open);
    let stays = open.filter(|at| listed.contains(at) || was_listed && *at < all.len());
    ui.data_mut(|data| data.insert_temp(id, stays));
    if let Some((at, Err(nth))) = stays.map(|at| (at, listed.binary_search(&at))) {
        listed.insert(nth, at);
    }
    if !listed.is_empty() {
        form::section(ui, "Its rules", |_| ());
        let things = cx.editor.things();
        ui.scope(|ui| rule_list::show(ui, cx, &things, &listed));
    }
    ui.columns(2, |columns| {
        let wire = form::wide_button(&mut columns[0], (icon::PLUGS_CONNECTED, "Wire it to…"));
        if wire.on_hover_text("Then click what it works").clicked() {
            cx.run(Command::WireFrom(thing));
        }
        if form::wide_button(&mut columns[1], (icon::PLUS, "Add a rule")).clicked() {
            cx.run(Command::Rules(RuleEdit::AddRuleFor(thing)));
            let mut view = RulesView::load(columns[1].ctx());
            view.open_rule(Some(all.len()));
            view.store(columns[1].ctx());
        }
    });
}
