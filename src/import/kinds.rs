//! From what an import has read to its kinds: grouping, naming, guessing, and the user's corrections.

use rustc_hash::FxHashSet;

use super::conventions::CONVENTIONS;
use super::guess::{self, FLOOR_TALLNESS, Guesser, Overrides};
use super::subject::{NamedFrames, Subject};
use super::{Import, ImportError, MAX_KINDS, NewKind, Slicing, USUAL_SET, names};
use crate::catalog::{Definition, Group, Look};
use crate::edit::with_changes;
use crate::file;

impl Import {
    fn subjects(&self) -> Result<Vec<Subject>, ImportError> {
        let name = file::slug(&self.options.name);
        if let Some((sheet, options)) = self.sheet.as_ref().zip(self.options.sheet.as_ref()) {
            let (mut subjects, name) =
                (sheet.subjects(&self.cuts, options)?, name.ok_or(ImportError::NoName)?);
            let is_one = subjects.len() == 1;
            for (subject, number) in subjects.iter_mut().zip(1..) {
                subject.name = if is_one { name.clone() } else { format!("{name}-{number}") };
            }
            return Ok(subjects);
        }
        let are_frames = |all: &[&NamedFrames]| {
            self.options.numbers_are_frames.unwrap_or_else(|| self.look_like_frames(all))
        };
        let mut subjects = self.art.subjects.clone();
        subjects.extend(names::grouped(self.art.loose.clone(), are_frames));
        for subject in &mut subjects {
            // Frames that are only numbered are named by their folder.
            let own = file::slug(&subject.name).filter(|it| !it.starts_with(char::is_numeric));
            let both = || file::slug(&format!("{}-{}", self.options.name, subject.name));
            subject.name = own.or_else(both).unwrap_or(USUAL_SET.into());
        }
        if subjects.len() > MAX_KINDS {
            Err(ImportError::TooManyKinds(subjects.len()))
        } else {
            Ok(subjects)
        }
    }

    fn look_like_frames(&self, all: &[&NamedFrames]) -> bool {
        let frames = Vec::from_iter(
            all.iter().take(4).filter_map(|it| self.art.pictures.frame(it.strips.first()?)),
        );
        let words = names::words(&all[0].name);
        let is_still =
            frames.iter().any(|it| it.is_filled() || it.diamond(FLOOR_TALLNESS).is_some())
                || guess::like(&words).any(|it| matches!(it.group, Group::Wall | Group::Nature));
        CONVENTIONS.moving.iter().any(|word| names::says(&words, word))
            || !is_still && frames.windows(2).all(|pair| pair[0].is_like(&pair[1]))
    }

    pub(super) fn make_kinds(&mut self) {
        let subjects = match self.subjects() {
            Ok(subjects) => subjects,
            Err(error) => return self.kinds = Err(error),
        };
        let (set, catalog) = (self.set(), self.dungeon.catalog());
        let shared = self.corrections.get("").filter(|_| self.sheet.is_some());
        let are_floors = shared.is_some_and(|it| it.overrides.group == Some(Group::Floor));
        let guesser = Guesser::new(&self.art.pictures, &subjects, &self.dungeon, &set, are_floors);
        let is_grid = self.options.sheet.as_ref().is_some_and(|it| it.slicing != Slicing::Gaps);
        let alike = guesser.bounds(if is_grid { &subjects } else { &[] });
        let (mut kinds, mut taken, mut clashes) = (Vec::new(), FxHashSet::default(), false);
        let mut free_name = |wanted: &str| {
            let exists = |name: &str| catalog.get(&format!("{set}:{name}")).is_some();
            let wanted = file::slug(wanted).unwrap_or("terrain".into());
            clashes |= exists(&wanted);
            let is_free = |name: &String| {
                (self.options.replaces || !exists(name)) && taken.insert(name.clone())
            };
            file::numbered(&wanted).find(is_free).unwrap_or_default()
        };
        for (number, mut subject) in subjects.into_iter().enumerate() {
            let is_terrain = subject.terrain.is_some();
            let names = match &mut subject.terrain {
                Some(set) => {
                    set.terrains.iter_mut().for_each(|name| *name = free_name(name));
                    set.terrains.clone()
                }
                None => vec![free_name(&subject.name)],
            };
            let mut fault = None;
            for (nth, name) in names.iter().enumerate() {
                let key = match self.sheet {
                    Some(_) if nth == 0 && is_grid => String::new(),
                    Some(_) => format!("{number}/{nth}"),
                    None => format!("{}/{nth}", subject.name),
                };
                let corrections = self.corrections.get(&key).cloned().unwrap_or_default();
                // A set's terrains lie in one zone.
                let holder =
                    kinds.last().filter(|_| nth > 0).map(|it: &NewKind| it.definition.group);
                let overrides = Overrides {
                    group: holder.or(corrections.overrides.group),
                    ..corrections.overrides
                };
                let guess = guesser.definition(&subject, name, overrides, alike);
                let guess = if is_terrain && nth > 0 {
                    Definition { look: Look::Terrain, ..guess }
                } else {
                    guess
                };
                let changed = corrections
                    .changes
                    .iter()
                    .fold(guess, |kind, [old, new]| with_changes(&kind, old, new));
                fault = fault.or(changed.validate_content().err());
                let definition = Definition { name: format!("{set}:{name}"), ..changed };
                kinds.push(NewKind {
                    definition,
                    source: subject.name.clone(),
                    fault: fault.clone(),
                    key,
                });
            }
        }
        (self.diamond, self.clashes, self.kinds) = (guesser.diamond, clashes, Ok(kinds));
    }
}
