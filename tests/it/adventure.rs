//! Gannet Light, played by the bot and as a person would.

use undercroft::dungeon::Shipped;
use undercroft::game::walk::{Bot, Command, Event, Walk};
use undercroft::game::{Game, Outcome, Recording};
use undercroft::grid::Cell;
use undercroft::world::{ElementId, TICKS_PER_SECOND};

use crate::places::Scratch;

const ROUND_THE_SPIKES: &[(i32, i32)] = &[(13, 18), (15, 18), (15, 16), (17, 16)];

fn new_walk() -> Walk {
    Walk::new(&Shipped::adventure().dungeon()).unwrap()
}

/// Gives orders by the ids of things, and keeps all that has been said.
#[derive(Clone)]
struct Person {
    recording: Recording<Walk>,
    heard: String,
}

impl Person {
    fn walk(&self) -> &Walk {
        self.recording.game()
    }

    /// Carries out `command`, and reads on until there is a choice.
    #[track_caller]
    fn order(&mut self, command: Command) -> &mut Self {
        let mut events = self.recording.apply(command).unwrap();
        while self.walk().is_moving() && self.walk().outcome().is_none() {
            events.extend(self.recording.tick());
        }
        self.heard.extend(events.into_iter().filter_map(|event| match event {
            Event::Said { text } => Some(text),
            _ => None,
        }));
        match self.walk().speech() {
            Some(speech) if speech.choices.is_empty() => self.order(Command::Answer(None)),
            _ => self,
        }
    }

    #[track_caller]
    fn uses(&mut self, id: &str) -> &mut Self {
        let place = self.walk().dungeon().grid().find_id(id).unwrap();
        self.order(Command::Use(ElementId::designed_at(place)))
    }

    #[track_caller]
    fn goes_to(&mut self, id: &str) -> &mut Self {
        self.order(Command::GoTo(self.cell_of(id)))
    }

    #[track_caller]
    fn steps_on(&mut self, cells: &[(i32, i32)]) -> &mut Self {
        for &(x, y) in cells {
            self.order(Command::GoTo(Cell::new(x, y)));
        }
        self
    }

    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Self {
        let choices = self.walk().speech().unwrap().choices;
        let choice = choices.iter().find(|it| it.text.contains(words)).unwrap();
        self.order(Command::Answer(Some(choice.answer)))
    }

    fn cell_of(&self, id: &str) -> Cell {
        self.walk().dungeon().grid().find_id(id).unwrap().cell
    }

    fn is_at(&self, id: &str) -> bool {
        self.walk().hero().position.cell() == self.cell_of(id)
    }

    fn can_reach(&self, id: &str) -> bool {
        self.walk().validate(Command::GoTo(self.cell_of(id))).is_ok()
    }

    fn waits(&mut self, seconds: u32) -> &mut Self {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| drop(self.recording.tick()));
        self
    }

    fn opens_the_crypt(&mut self) {
        self.uses("bram").says("Who").says("How").says("Leave");
        self.uses("marta").says("trouble").says("Agreed").uses("lantern");
        self.uses("hob").uses("winch").uses("anselm").says("where");
        self.uses("grave-bell").uses("jetty-bell").uses("tower-bell").uses("jetty-bell");
        assert!(!self.can_reach("crypt"), "a wrong bell undoes the right ones");
        self.uses("grave-bell").uses("tower-bell").uses("jetty-bell").goes_to("crypt");
    }

    fn finds_the_ring(&mut self) {
        self.uses("odo").says("drowned").says("wheel").says("Nothing");
        assert_eq!(self.steps_on(ROUND_THE_SPIKES).walk().health().unwrap().left, 5);
        self.steps_on(&[(23, 17)]).waits(60);
        assert!(self.is_at("camp-landing"), "one who stands among the drowned wakes at the camp");
        self.steps_on(ROUND_THE_SPIKES).uses("south-fire").uses("east-fire").uses("high-fire");
        self.uses("sluice-lever-2");
        assert!(!self.can_reach("shore-ring"));
        self.uses("sluice-lever-3").uses("nib").says("cross").goes_to("shore-ring");
        assert!(self.steps_on(&[(37, 35)]).is_at("shore-landing"));
        assert!(
            self.goes_to("shore-ring").steps_on(&[(43, 35), (29, 40), (25, 33)]).is_at("far-shore")
        );
        self.uses("tide-wheel").goes_to("ring").goes_to("well");
    }

    fn climbs_the_tower(&mut self) {
        assert!(!self.can_reach("tower-landing"));
        self.uses("wren").says("tower").uses("hall-key").goes_to("hall-door");
        assert!(self.steps_on(&[(30, 24)]).is_at("hall-door"));
        self.steps_on(&[(28, 25), (28, 23), (30, 23), (30, 21), (31, 21), (31, 19)]);
        assert!(!self.uses("gate-winch").waits(13).can_reach("tower-landing"));
        self.uses("gate-winch").waits(5).goes_to("tower-landing");
        self.uses("log").uses("fog-bell").uses("edwin").says("two cups");
    }
}

#[test]
fn the_bot_wins_it() {
    let mut recording = Recording::new(new_walk());
    let mut bot = Bot::solving(recording.game()).unwrap();
    assert_eq!(recording.play_out(&mut bot), Outcome::Won);
    assert_eq!(recording.game().levels_visited(), 3);
}

#[test]
fn mistakes_are_forgiven_a_save_in_the_middle_resumes_and_both_endings_are_reached() {
    let mut person = Person { recording: Recording::new(new_walk()), heard: String::new() };
    person.opens_the_crypt();
    assert_eq!(person.walk().dungeon().name(), "The Salt Caves");
    let scratch = Scratch::new();
    person.recording.save(scratch.path("middle.save")).unwrap();
    person.recording = Recording::resume(scratch.path("middle.save")).unwrap();

    person.finds_the_ring();
    person.uses("marta").says("belongs").says("word");
    assert_eq!(person.walk().keys(), ["lantern", "sea gate key"]);
    person.steps_on(&[(24, 29)]).goes_to("causeway").climbs_the_tower();

    let mut hasty = person.clone();
    hasty.says("boats need you").says("Goodbye").says("harbour");
    assert!(hasty.heard.contains("never needs oil again"));
    person.says("another way").order(Command::GoTo(Cell::new(9, 11).on(-1)));
    person.uses("oil").uses("edwin").says("I have oil").says("light on");
    assert!(person.heard.contains("washes two cups"));
    assert!(person.walk().goals().iter().all(|goal| goal.is_done));
    assert_eq!([&hasty, &person].map(|it| it.walk().outcome()), [Some(Outcome::Won); 2]);
    assert_eq!(person.walk().levels_visited(), 3);
}
