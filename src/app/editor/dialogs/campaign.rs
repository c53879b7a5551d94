//! Puts quests in order as a campaign. A campaign is a file of its own, and each change is written
//! to it at once, so that closing the dialog loses nothing.

use std::path::{Path, PathBuf};

use egui::{Context, DragValue, Key, Ui};
use egui_phosphor::regular as icon;

use super::Dialog;
use crate::app::editor::EditorContext;
use crate::app::editor::form::{self, Field};
use crate::app::editor::ui_command::UiCommand;
use crate::app::file_names::file_name;
use crate::app::picker::{Picked, Picker};
use crate::app::question::Question;
use crate::app::theme;
use crate::edit::Editor;
use crate::file::{Cause, FileError, Fingerprint, Guard};
use crate::game::quest::data::{Campaign, MAX_GOLD};

const EXTENSIONS: &[&str] = &["campaign.ron"];

struct CampaignDialog {
    /// Where files are looked for first.
    folder: PathBuf,
    /// The campaigns that were in it when the dialog opened.
    nearby: Vec<String>,
    open: Option<OpenCampaign>,
    picker: Option<(FileRole, Picker)>,
    error: Option<FileError>,
}

struct OpenCampaign {
    path: PathBuf,
    campaign: Campaign,
    /// What the file held when it was last read or written.
    fingerprint: Option<Fingerprint>,
    /// Whether a change is waiting, since another program has changed the file too.
    is_in_conflict: bool,
}

impl OpenCampaign {
    fn read(path: &Path) -> Result<Self, FileError> {
        let (fingerprint, campaign) = (Fingerprint::of(path), Campaign::load(path)?);
        Ok(Self { path: path.to_owned(), campaign, fingerprint, is_in_conflict: false })
    }

    fn save(&mut self) -> Result<(), FileError> {
        match self.campaign.save_guarded(&self.path, Guard::default().expecting(self.fingerprint)) {
            Ok(()) => self.fingerprint = Fingerprint::of(&self.path),
            Err(error) if matches!(error.cause(), Cause::Changed) => self.is_in_conflict = true,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Asks whose change is to stay, and gives the outcome once that is answered.
    fn resolve_conflict(&mut self, ctx: &Context) -> Option<Result<(), FileError>> {
        let name = file_name(&self.path);
        let text = format!(
            "Another program has changed {name}. Saving over it loses those changes, and \
             reloading it loses the one that you have just made."
        );
        let answers = [("Save over it", true), ("Reload", false)];
        let question = Question::new("Save over the changed file?", answers).without_default();
        let overwrites = question.show_text(ctx, &text)?;
        self.is_in_conflict = false;
        if !overwrites {
            return Some(Self::read(&self.path).map(|fresh| *self = fresh));
        }
        self.fingerprint = Fingerprint::of(&self.path);
        Some(self.save())
    }
}

#[derive(Clone, Copy)]
enum FileRole {
    New,
    Open,
    AddQuest,
}

pub fn open(cx: &mut EditorContext) {
    let nearby = cx.editor().files_beside().into_iter().filter(|it| Campaign::is_named_by(it));
    let (folder, nearby) = (cx.editor().dungeon().folder().to_owned(), nearby.collect());
    let dialog = CampaignDialog { folder, nearby, open: None, picker: None, error: None };
    super::open(cx, "Campaign", dialog);
}

impl CampaignDialog {
    fn pick(&mut self, role: FileRole) {
        let folder = &self.folder;
        let picker = match role {
            FileRole::New => Picker::for_writing("A new campaign", folder, "my", EXTENSIONS),
            FileRole::Open => {
                Picker::for_reading("Open a campaign", folder, "Campaigns", EXTENSIONS.to_vec())
            }
            FileRole::AddQuest => {
                Picker::for_reading("Add a quest", folder, "Dungeons", vec!["ron"])
            }
        };
        self.picker = Some((role, picker));
    }

    fn use_file(&mut self, role: FileRole, path: &Path) -> Result<(), FileError> {
        match (role, &mut self.open) {
            (FileRole::AddQuest, Some(open)) => {
                open.campaign.add(path)?;
                return open.save();
            }
            (FileRole::New, _) => Campaign::default().save(path)?,
            _ => {}
        }
        self.open = Some(OpenCampaign::read(path)?);
        self.folder = path.parent().unwrap_or(path).to_owned();
        Ok(())
    }

    fn choose(&mut self, ui: &mut Ui) {
        ui.weak("A campaign is saved quests in order. Its heroes keep their gold and gear, and shop between quests.");
        for name in self.nearby.clone() {
            if form::item(ui, false, &name, icon::CARET_RIGHT).clicked() {
                self.error = self.use_file(FileRole::Open, &self.folder.join(name)).err();
            }
        }
        ui.add_space(8.0);
        form::from_right(ui, |ui| {
            if ui.add(theme::primary_button("New campaign…")).clicked() {
                self.pick(FileRole::New);
            }
            if ui.button("Open…").clicked() {
                self.pick(FileRole::Open);
            }
            if ui.button("Close").clicked() {
                ui.close();
            }
        });
    }
}

impl Dialog for CampaignDialog {
    fn show_child(&mut self, ctx: &Context) -> bool {
        if let Some(open) = self.open.as_mut().filter(|open| open.is_in_conflict) {
            if let Some(outcome) = open.resolve_conflict(ctx) {
                self.error = outcome.err();
            }
            return true;
        }
        let Some((role, picker)) = &mut self.picker else { return false };
        if let (role, Some(picked)) = (*role, picker.show(ctx)) {
            self.picker = None;
            if let Picked::File(path) = picked {
                self.error = self.use_file(role, &path).err();
            }
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width(460.0);
        if let Some(error) = &self.error {
            ui.colored_label(theme::RED, error.to_string());
        }
        let Some(open) = &mut self.open else { return self.choose(ui) };
        let campaign = &mut open.campaign;
        let (before, most) = (campaign.clone(), ui.ctx().content_rect().height() - 170.0);
        let adds = theme::scroll_area(most).show(ui, |ui| {
            texts(ui, campaign);
            quests(ui, &mut campaign.quests)
        });
        if *campaign != before {
            self.error = open.save().err();
            ui.ctx().request_repaint();
        }
        let OpenCampaign { path, campaign, .. } = &*open;
        if editor.history().is_unsaved() {
            ui.colored_label(theme::AMBER, "A campaign plays its quests as they were last saved.");
        }
        ui.add_space(8.0);
        let name = file_name(path);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let play = ui.add_enabled(!campaign.quests.is_empty(), theme::primary_button("Play"));
            let plays =
                play.clicked() || (play.enabled() && ui.input(|it| it.key_pressed(Key::F5)));
            (plays, ui.button("Close").clicked())
        };
        let (_, (plays, closes)) =
            form::split_row(ui, |ui| ui.weak(format!("Changes go straight to {name}")), buttons);
        if (plays || closes) && !open.is_in_conflict {
            commands.extend(plays.then(|| UiCommand::TestCampaign(path.clone())));
            ui.close();
        }
        if adds.inner {
            self.pick(FileRole::AddQuest);
        }
    }
}

fn texts(ui: &mut Ui, campaign: &mut Campaign) {
    let fields = [
        ("Name", &mut campaign.name, "What it is called", 1),
        ("Story", &mut campaign.story, "Read before the first quest", 3),
        ("Ending", &mut campaign.ending, "Read after the last", 2),
    ];
    for (name, text, hint, rows) in fields {
        if let Some(typed) = Field::new(name, text, hint).rows(rows).show(ui).text {
            *text = typed;
        }
    }
    form::row(ui, "Gold", |ui| {
        let gold = ui.add(DragValue::new(&mut campaign.gold).range(0..=MAX_GOLD));
        form::name(&gold, "Starting gold");
        ui.weak("to spend before the first quest");
    });
}

/// The list in its order, and whether another is to be added.
fn quests(ui: &mut Ui, quests: &mut Vec<String>) -> bool {
    form::section(ui, "Quests", |_| ());
    for (index, quest) in quests.clone().iter().enumerate() {
        let last = quests.len().saturating_sub(1);
        let buttons = |ui: &mut Ui| {
            if form::small_button(ui, icon::X, &format!("Remove {quest}")).clicked() {
                quests.remove(index);
            }
            let [later, sooner] = ["later", "sooner"].map(|when| format!("Play {quest} {when}"));
            if form::small_button_if(ui, index < last, icon::ARROW_DOWN, &later) {
                quests.swap(index, index + 1);
            }
            if form::small_button_if(ui, index > 0, icon::ARROW_UP, &sooner) {
                quests.swap(index, index - 1);
            }
        };
        let name = egui::Label::new(format!("{}.  {quest}", index + 1)).truncate();
        ui.push_id(index, |ui| form::split_row(ui, |ui| ui.add(name), buttons));
    }
    ui.button(format!("{} Add a quest…", icon::PLUS)).clicked()
}
