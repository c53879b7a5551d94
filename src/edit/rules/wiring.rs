//! Joining two things by the rule that their sorts suggest, and parting them again.

use crate::dungeon::{Action, Dungeon, Requirement, Rule, Thing, Trigger, free_name};
use crate::edit::state::EditState;
use crate::edit::{Editor, Refusal};
use crate::grid::{Destination, Element, Place, Trait, Zone};
use crate::words::readable;

/// The built-in kind that is there to be stepped on. It has no trait, since anything can be.
const PLATE: &str = "pressure-plate";

/// Whether `element` is of no use until something follows from it.
pub(in crate::edit) fn needs_wire(element: &Element) -> bool {
    element.has(Trait::Switch) || element.has(Trait::Teleporter) || element.kind().name() == PLATE
}

impl Editor {
    /// What is in the inspected cell that needs a wire, and has none.
    pub fn unwired(&self) -> Option<Thing> {
        let is_named = |id: &String| self.dungeon().rules().iter().any(|rule| rule.mentions(id));
        let mut elements = self.dungeon().grid().elements_at(self.inspected()?);
        let (place, _) = elements.find(|(_, it)| {
            let all = it.properties();
            needs_wire(it) && all.leads_to.is_none() && !all.id.as_ref().is_some_and(is_named)
        })?;
        self.dungeon().grid().whole(place).first().copied().map(Thing::Element)
    }
}

/// The event that `thing` is most likely wanted for.
pub(super) fn event_of(dungeon: &Dungeon, thing: Thing) -> fn(String) -> Trigger {
    let (Thing::Element(place), Some(element)) = (thing, thing.element(dungeon)) else {
        return Trigger::Entered;
    };
    let has_any = |all: &[Trait]| all.iter().any(|&one| element.has(one));
    match () {
        () if element.has(Trait::Monster) => Trigger::Died,
        () if has_any(&[Trait::Door, Trait::Container]) => Trigger::Opened,
        () if Requirement::Carried.is_met_by(dungeon, element) => Trigger::Taken,
        () if has_any(&[Trait::Switch, Trait::Figure, Trait::Sign, Trait::BlocksWalking]) => {
            Trigger::Used
        }
        () if matches!(place.zone, Zone::Center | Zone::Bottom) => Trigger::Entered,
        () => Trigger::Used,
    }
}

/// What a wire most likely does to `target`, which is an area if it is none, and the verb for it.
fn action_on(
    dungeon: &Dungeon,
    target: Option<&Element>,
    by_switch: bool,
) -> (fn(String) -> Action, &'static str) {
    let Some(target) = target else { return (Action::Teleport, "teleport to") };
    let is_spot =
        target.has(Trait::Stairs) || target.has(Trait::Marker) && !target.has(Trait::Trap);
    let is_lamp = !target.has(Trait::Figure) && !Requirement::Carried.is_met_by(dungeon, target);
    match () {
        () if target.properties().starts_hidden => (Action::Show, "show"),
        () if Requirement::Opens.is_met_by(dungeon, target) => {
            match (by_switch, target.is_open()) {
                (true, _) => (Action::Toggle, "open and close"),
                (false, false) => (Action::Open, "open"),
                (false, true) => (Action::Close, "close"),
            }
        }
        () if Requirement::Spawner.is_met_by(dungeon, target) => (Action::Spawn, "set off"),
        () if is_spot => (Action::Teleport, "teleport to"),
        () if is_lamp && Requirement::Light.is_met_by(dungeon, target) => (Action::Light, "light"),
        () => (Action::Hide, "take away"),
    }
}

impl EditState {
    /// What a hint calls `thing`.
    pub fn noun(&self, thing: Thing) -> String {
        match (thing.element(&self.dungeon), thing.name(&self.dungeon)) {
            (Some(it), _) => {
                format!("the {}", self.dungeon.catalog().title_of(it.kind()).to_lowercase())
            }
            (None, Some(name)) => format!("the area {name:?}"),
            (None, None) => "the area".to_owned(),
        }
    }

    /// The name by which rules know `thing`, which is given one if it has none.
    pub fn name(&mut self, thing: Thing) -> Result<String, Refusal> {
        if let Some(name) = thing.name(&self.dungeon) {
            return Ok(name.to_owned());
        }
        let (before, taken) =
            (self.dungeon.grid().clone(), self.dungeon.names_in_use(&self.properties));
        let free = |stem: &str| free_name(stem, |name| taken.contains(name));
        match thing {
            Thing::Element(place) => {
                let kind = before.element(place).ok_or(Refusal::NothingThere)?.kind();
                let id = free(&readable(&self.dungeon.catalog().title_of(kind).to_lowercase()));
                let named = |it: Element| it.with_properties(|all| all.id = Some(id.clone()));
                self.dungeon.grid_mut().alter(place, named);
                self.properties.update(&before, self.dungeon.grid());
                Ok(id)
            }
            Thing::Area(index) => {
                let area = self.dungeon.object_mut(index).ok_or(Refusal::NothingThere)?;
                area.name = free(if area.room_number().is_some() { "room" } else { "area" });
                Ok(area.name.clone())
            }
        }
    }

    /// Joins `from` to `to`, and returns a sentence on what that does.
    pub fn wire(&mut self, from: Thing, to: Thing) -> Result<String, Refusal> {
        let [source, target] = [from, to].map(|it| it.element(&self.dungeon).cloned());
        let has = |it: &Option<Element>, one| it.as_ref().is_some_and(|it| it.has(one));
        let [subject, object] = [from, to].map(|it| self.noun(it));
        let (from_name, to_name) = (self.name(from)?, self.name(to)?);
        if let (Thing::Element(start), Thing::Element(end)) = (from, to)
            && has(&source, Trait::Stairs)
            && (has(&target, Trait::Stairs) || has(&target, Trait::Marker))
        {
            self.lead(start, Some(to_name));
            if has(&source, Trait::Teleporter) && has(&target, Trait::Teleporter) {
                self.lead(end, Some(from_name));
                return Ok("The two teleporters will lead to each other.".to_owned());
            }
            return Ok(format!("Stepping on {subject} will lead to {object}."));
        }
        let is_same = |rule: &Rule| rule.wire_ends() == Some([&from_name, &to_name]);
        if self.dungeon.rules().iter().any(is_same) {
            return Err(Refusal::AlreadyWired);
        }
        let (action, verb) = action_on(&self.dungeon, target.as_ref(), has(&source, Trait::Switch));
        let (when, action) = (event_of(&self.dungeon, from)(from_name), action(to_name));
        let mut aside = "";
        if let (Action::Light(_), Thing::Element(place)) = (&action, to) {
            self.dungeon.grid_mut().alter(place, |it| it.with_properties(|all| all.doused = true));
            aside = ", which starts unlit";
        }
        let doing = match when {
            Trigger::Entered(_) if source.is_none() => "Entering",
            Trigger::Entered(_) => "Stepping on",
            Trigger::Opened(_) => "Opening",
            Trigger::Taken(_) => "Picking up",
            Trigger::Died(_) => "The death of",
            _ if has(&source, Trait::Figure) => "Speaking to",
            _ => "Using",
        };
        self.add_rule(Rule::new(when, vec![action]))?;
        Ok(format!("{doing} {subject} will {verb} {object}{aside}."))
    }

    /// Removes the wires that begin or end at `thing`. Rules that say more are for the forms.
    pub fn unwire(&mut self, thing: Thing) -> Result<(), Refusal> {
        let name = thing.name(&self.dungeon).map(str::to_owned);
        let removed = self.dungeon.remove_wires(|it| Some(it) == name.as_deref());
        let is_linked = |&(place, it): &(Place, &Element)| {
            let within = it.properties().leads_to.as_ref().filter(|to| to.file.is_none());
            within.is_some_and(|to| {
                Thing::Element(place) == thing || name.is_some() && to.marker == name
            })
        };
        let linked = self.properties.elements(self.dungeon.grid()).filter(is_linked);
        let linked = Vec::from_iter(linked.map(|it| it.0));
        linked.iter().for_each(|&place| self.lead(place, None));
        if removed + linked.len() == 0 { Err(Refusal::NoWire) } else { Ok(()) }
    }

    fn lead(&mut self, place: Place, marker: Option<String>) {
        let to = marker.is_some().then_some(Destination { file: None, marker });
        self.dungeon.grid_mut().alter(place, |it| it.with_properties(|all| all.leads_to = to));
    }
}
