//! Dispatches each command to the code that handles it.

use super::generation::{generate, generate_map};
use super::map_pick::MapPick;
use super::state::{EditState, entry};
use super::{Command, DetailEdit, Editor, Gesture, LabelEdit, MAX_BRUSH, ObjectMode, Options};
use super::{Outcome, Refusal, Shape, Tool, Warning, elements, floating, routes, wall_placement};
use crate::catalog::Group;
use crate::grid::{Cell, LEVELS, Region, Trait};

impl Editor {
    /// Does what `command` says.
    pub fn run(&mut self, command: Command) -> Outcome {
        let light = self.dungeon().ambient();
        let is_history = matches!(command, Command::Undo | Command::Redo | Command::JumpTo(_));
        self.warning = None;
        let warning = self.run_with_stroke(command)?.or(self.warning.take());
        let now = self.dungeon().ambient();
        let is_automatic = now != light && !is_history && self.state.automatic_light.is_some();
        Ok(warning.or(is_automatic.then_some(Warning::LightChanged(now))))
    }

    /// Does `command`, and continues or cancels the current stroke.
    fn run_with_stroke(&mut self, command: Command) -> Outcome {
        let pressed = self.stroke.as_ref().filter(|_| self.is_dragging()).map(|stroke| stroke.now);
        let only_sets_options = match command {
            Command::Pointer(gesture) => return self.gesture(gesture),
            Command::Escape | Command::Undo if pressed.is_some() => {
                return self.gesture(Gesture::Cancel);
            }
            Command::SetOptions(_) | Command::EndTyping => true,
            Command::Turn(_) => self.tool != Tool::Select,
            _ => false,
        };
        let outcome = self.dispatch(command);
        // A drag can't go on over a document that has changed under it.
        match (pressed.filter(|_| only_sets_options), self.hover) {
            (Some(pointer), _) => self.drag(pointer),
            (None, Some(pointer)) if only_sets_options => self.begin(pointer, None),
            _ => (self.stroke, self.hover) = (None, None),
        }
        outcome
    }

    pub(super) fn dispatch(&mut self, command: Command) -> Outcome {
        let map = self.dungeon().grid().size();
        let keeps_pick =
            matches!(command, Command::Pointer(_) | Command::GoToStorey(_) | Command::EndTyping);
        let was_picking = self.state.target_pick.take_if(|_| !keeps_pick).is_some();
        match command {
            Command::Pointer(gesture) => return self.gesture(gesture),
            Command::Escape if was_picking => {}
            Command::Escape if self.tool == Tool::Stamp => self.tool = Tool::Select,
            Command::Escape if self.state.wire_start.is_some() => self.state.wire_start = None,
            Command::Escape if self.state.is_drawing => self.state.is_drawing = false,
            Command::Escape if self.state.object.is_some() => self.state.object = None,
            Command::Escape if self.state.probe.is_some() => self.state.probe = None,
            Command::Escape => self.state.select(Region::default()),

            Command::Undo => self.jump_to(self.history.position().saturating_sub(1)),
            Command::Redo => self.jump_to(self.history.position() + 1),
            Command::JumpTo(position) => self.jump_to(position),
            Command::EndTyping => self.end_typing(),

            Command::UseTool(tool) => {
                (self.tool, self.state.is_drawing, self.state.wire_start) = (tool, false, None);
                self.sync_with_document();
            }
            Command::ChooseKind(name) => self.choose_kind(&name)?,
            Command::SetOptions(new) => {
                let (size, density) = (new.size.clamp(1, MAX_BRUSH), new.density.min(100));
                self.state.is_drawing &= new.object_mode == self.options.object_mode;
                if new.through_storeys != self.options.through_storeys {
                    let EditState { selection, level, .. } = &self.state;
                    self.state.select(match new.through_storeys {
                        true => self.state.through_storeys(selection),
                        false => selection.filtered(|cell| cell.level == *level),
                    });
                }
                let stairs_width = new.stairs_width.clamp(1, MAX_BRUSH);
                self.options = Options { size, density, stairs_width, ..*new };
            }
            Command::Turn(orientation) => self.turn(orientation)?,

            Command::GoToStorey(level) => self.state.go_to_storey(level),
            Command::Storey(edit) => return self.edit_storey(edit),

            Command::Select(region) => {
                let is_on_map = |cell: Cell| map.contains(cell) && LEVELS.contains(&cell.level);
                self.state.select(region.filtered(is_on_map))
            }
            Command::SelectAll => self.state.select(self.selectable_area().into()),
            Command::InvertSelection => {
                let is_outside = |cell| !self.state.selection.contains(cell);
                self.state.select(Region::within(self.selectable_area(), is_outside));
            }
            Command::Inspect(cell) => {
                self.state.inspected = cell.filter(|&cell| map.contains(cell));
                self.state.go_to_storey(self.state.inspected.map_or(self.level(), |it| it.level));
            }
            Command::InspectElement(place) => self.inspect_element(place),
            Command::Copy => {
                self.clip = Some(self.copy_of_selection().ok_or(Refusal::NoSelection)?)
            }
            Command::Cut => {
                self.dispatch(Command::Copy)?;
                let clip = self.clip.clone().ok_or(Refusal::NoClip)?;
                // References to what is cut are kept, for when it is pasted.
                self.delete_selection("Cut", |_, state| {
                    clip.remove_rules_from(&mut state.dungeon, &state.properties);
                    state.keeps_wires = true;
                })?;
            }
            Command::Paste(new) => {
                self.clip =
                    Some(new.map(|clip| *clip).or(self.clip.take()).ok_or(Refusal::NoClip)?);
                self.tool = Tool::Stamp;
                self.sync_with_document();
            }
            Command::Delete => return self.delete(),
            Command::Nudge { east, south } => {
                self.edit("Move", |state| floating::shift(state, Cell::new(east, south), false))?
            }
            Command::Lift(storeys) => self.edit("Move", |state| {
                floating::shift(state, Cell::default().on(storeys), false)?;
                state.level = state.level.saturating_add(storeys);
                Ok(())
            })?,
            Command::FillSelection => self.fill_selection()?,
            Command::EncloseSelection => self.enclose_selection(&self.options.wall.clone())?,
            Command::Generate(recipe) => {
                if self.state.selection.is_empty() {
                    self.edit_freely("Generate", |state| generate(state, &recipe))?
                } else {
                    self.edit("Generate", |state| generate(state, &recipe))?
                }
            }
            Command::GenerateMap(recipe, size) => {
                self.edit_freely("Generate", |state| generate_map(state, &recipe, size))?;
            }

            Command::Resize { margins, confirmed } => {
                return self.resize("Resize", margins, confirmed);
            }
            Command::Crop { confirmed } => {
                let margins = self.crop_margins().ok_or(Refusal::NoSelection)?;
                return self.resize("Crop", margins, confirmed);
            }

            Command::AddElement { cell, zone, kind } => {
                self.paint("Add element", |state| {
                    let is_ladder =
                        entry(state.dungeon.catalog(), &kind)?.kind().has(Trait::Ladder);
                    state.add_spare_storeys(is_ladder.into());
                    elements::add(state, cell, zone, &kind)
                })?;
            }
            Command::Element(place, edit) => {
                let label = edit.label(self.dungeon().grid(), place);
                self.edit(label, |state| edit.apply(state, place))?;
            }
            Command::AddLayer(holds) => self.add_layer(holds)?,
            Command::Layer(id, edit) => self.edit_layer(id, edit)?,
            Command::SelectObject(index) => {
                (self.state.object, self.state.is_drawing) = (index, false);
                let object = index.and_then(|index| self.dungeon().object(index));
                self.state.level = object.map_or(self.level(), |it| it.level);
                self.state.drop_stale();
            }
            Command::Object(index, edit) => {
                self.edit(edit.label(index), |state| edit.apply(state, index))?
            }
            Command::RoomLabel(cell, edit) => self.edit(edit.label(cell), |state| {
                state.object = None;
                let found = state.dungeon.label_of_room(cell);
                let old = found.and_then(|at| Some((at, state.dungeon.object(at)?.name.clone())));
                let renamed = old.filter(|_| matches!(edit, LabelEdit::Rename(_)));
                edit.apply(&mut state.dungeon, cell)?;
                renamed.map_or(Ok(()), |(index, old)| state.follow_renamed_area(index, &old))
            })?,
            Command::Details(edit) => {
                if matches!(edit, DetailEdit::Ambient(_)) {
                    self.state.automatic_light = None;
                }
                self.edit(edit.label(), |state| edit.apply(&mut state.dungeon))?
            }
            Command::Rules(edit) => self.edit(edit.label(), |state| edit.apply(state))?,
            Command::PickTarget(pick) => self.state.target_pick = Some(MapPick::Rule(pick)),
            Command::PickField(pick) => self.state.target_pick = Some(MapPick::Field(pick)),
            Command::Fields(edit) => self.edit(edit.label(), |state| edit.apply(state))?,
            Command::WireFrom(thing) => {
                (self.tool, self.state.wire_start) = (Tool::Wire, Some(thing))
            }
            Command::Game(edit) => self.edit(edit.label(), |state| {
                edit.apply(&mut state.dungeon)?;
                let mut sections = state.dungeon.details().games.iter();
                let checked = sections.try_for_each(|(_, it)| it.validate(&state.dungeon));
                checked.map_err(Refusal::Unplayable)
            })?,

            Command::AddRoute => {
                self.edit("Add route", |state| Ok(routes::add(state)))?;
                self.tool = Tool::Route;
            }
            Command::ActivateRoute(index) => {
                self.dungeon().routes().get(index).ok_or(Refusal::NoRoute)?;
                self.state.active_route = Some(index);
            }
            Command::Route(index, edit) => {
                let mut tracer = std::mem::take(&mut self.legs.tracer);
                let outcome =
                    self.edit(edit.label(index), |state| edit.apply(state, index, &mut tracer));
                self.legs.tracer = tracer;
                return outcome;
            }

            Command::Kinds(edit) => self.edit_kinds(edit)?,
            Command::WritePack(set) => {
                return Ok(Some(Warning::PackWritten(self.write_pack(&set)?)));
            }
            Command::AddPack(path) => self.add_pack(&path)?,
            Command::RemovePack(name) => {
                let mut sources = self.dungeon().catalog().sources().clone();
                sources.packs.retain(|pack| *pack != name);
                self.use_catalog("Remove pack", self.dungeon().catalog().with_sources(sources))?;
            }
            // The load is stale: a pack was added or removed since it began.
            Command::ReloadPacks(catalog)
                if catalog.sources() != self.dungeon().catalog().sources() => {}
            Command::ReloadPacks(catalog) => {
                self.state.dungeon.set_catalog(catalog);
                self.sync_with_catalog();
            }
        }
        Ok(None)
    }

    fn choose_kind(&mut self, name: &str) -> Result<(), Refusal> {
        let entry = entry(self.state.dungeon.catalog(), name)?;
        let (group, kind, options) = (entry.definition().group, entry.kind(), &mut self.options);
        let is_floor =
            kind.has(Trait::Ground) && !kind.has(Trait::BlocksWalking) && !kind.has(Trait::Stacks);
        // A window is put into a wall, as a door is.
        let is_wall = group == Group::Wall && !wall_placement::is_window(&kind.clone().into());
        let setting = match (self.tool, group) {
            (Tool::Room | Tool::Corridor | Tool::Stairs, Group::Floor) if is_floor => {
                &mut options.floor
            }
            (Tool::Bridge, Group::Floor) if is_floor => &mut options.deck,
            (Tool::Room | Tool::Corridor | Tool::Enclose, _) if is_wall => &mut options.wall,
            (Tool::Object, _) if options.object_mode == ObjectMode::Picture => &mut options.kind,
            (Tool::Corridor, Group::Door) => &mut options.door,
            (Tool::Scatter, _) if !matches!(group, Group::Wall | Group::Door | Group::Marker) => {
                &mut options.scatter
            }
            _ => {
                // A wide brush or a fill that was set for floors would bury the map in chests.
                if group != Group::Floor && !is_wall {
                    (options.shape, options.size) = (Shape::Brush, 1);
                }
                self.tool = Tool::Paint;
                &mut options.kind
            }
        };
        kind.name().clone_into(setting);
        // Whichever tool it was picked for, it also becomes the paint tool's kind.
        kind.name().clone_into(&mut self.options.kind);
        Ok(())
    }
}
