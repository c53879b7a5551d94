//! Someone by a barrier, who opens it in return for a thing that they have lost.

use super::builder::Builder;
use super::config::{PUZZLES, Phrases};
use super::tasks::Brief;
use crate::dungeon::{Action, Choice, Condition, Dialogue, Goal, Line, Next, Rule, Trigger};

pub(super) fn build(builder: &mut Builder, brief: &Brief) -> Option<()> {
    let (figure, (kind, item)) =
        (builder.random.pick(&PUZZLES.people)?, builder.random.pick(&PUZZLES.items)?);
    let stands = builder.last_cell(&brief.along)?;
    let id = builder.place(stands, figure, figure.kind.name());
    let lies = builder.remote_cell(&brief.along)?;
    builder.place_with(lies, kind, |all| all.key = Some(item.clone()));

    let (person, texts) = (builder.texts.person(&mut builder.random), &PUZZLES.errand);
    let [stands, lies] = [stands, lies].map(|cell| builder.whereabouts(cell));
    let mut text = |phrases: &'static Phrases, place: &str| {
        let values = [("person", &*person), ("item", item), ("aim", brief.aim), ("where", place)];
        builder.text(phrases, &values)
    };
    let (asked, done) = (format!("{}-asked", brief.flag), Condition::Flag(brief.flag.clone()));
    let then = [Action::Take(item.clone())].into_iter().chain(brief.reward.clone()).collect();
    let give = Choice { then, ..Choice::new(text(&texts.give, "")) };
    let lines = vec![
        Line { only_if: vec![done.clone()], next: Next::End, ..Line::new(text(&texts.thanks, "")) },
        Line {
            only_if: vec![Condition::Has(item.clone())],
            choices: vec![give, Choice::new(text(&texts.keep, ""))],
            ..Line::new(text(&texts.recognition, ""))
        },
        Line { then: vec![Action::Set(asked.clone())], ..Line::new(text(&texts.request, &lies)) },
    ];
    let asked = Condition::Flag(asked);
    let goals = [
        Goal {
            done_if: vec![Condition::Any(vec![asked.clone(), done])],
            ..brief.goal(text(&texts.meet_goal, &stands))
        },
        Goal { shown_if: vec![asked], ..brief.goal(text(&texts.fetch_goal, &lies)) },
    ];
    let dungeon = &mut *builder.dungeon;
    dungeon.goals_mut().extend(goals);
    dungeon.dialogues_mut().push(Dialogue { speaker: person, ..Dialogue::new(&id, lines) });
    dungeon.rules_mut().push(Rule::new(Trigger::Used(id.clone()), vec![Action::Talk(id)]));
    Some(())
}
