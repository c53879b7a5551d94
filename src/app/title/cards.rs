//! The recent and the shipped dungeons, each with a picture that a thread of its own draws.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{Align, Context, Id, Label, Layout, Rect, Response, RichText, Sense};
use egui::{StrokeKind, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::command::{AppCommand, Source};
use crate::app::file_names::file_name;
use crate::app::play::{DefenseMap, file_id};
use crate::app::preview::{self, PreviewRenderer};
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode, Shipped};
use crate::file::FileError;
use crate::game::defense::data::Setup;
use crate::{format, words};

/// The height of the words under a picture.
pub const CAPTION: f32 = 40.0;
/// What a picture is drawn for. Any smaller, and a large map would be one pixel a cell.
const PICTURE: Vec2 = vec2(224.0, 133.0);

pub struct Cards {
    all: Vec<Card>,
    updates: Receiver<(usize, Card)>,
    /// The widget that had the keyboard in the last frame, and the one that has it now.
    focus: [Option<Id>; 2],
}

struct Card {
    source: Source,
    name: String,
    mode: Option<Mode>,
    /// Only a recent tower defense map has this.
    map: Option<DefenseMap>,
    picture: Option<TextureHandle>,
    error: Option<FileError>,
}

impl Cards {
    pub fn new(ctx: &Context, recent: &[PathBuf]) -> Self {
        let recent = recent.iter().filter(|path| path.exists()).cloned().map(Source::File);
        let sources = Vec::from_iter(recent.chain(Shipped::all().map(Source::Shipped)));
        let all = sources.iter().map(|source| Card::new(source, None)).collect();
        let (ctx, (sender, updates)) = (ctx.clone(), channel());
        std::thread::spawn(move || {
            load_cards(&ctx, &sources, |index, card| {
                let is_wanted = sender.send((index, card)).is_ok();
                ctx.request_repaint();
                is_wanted.then_some(())
            })
        });
        Self { all, updates, focus: [None; 2] }
    }

    pub fn collect(&mut self, ctx: &Context) {
        self.focus = [self.focus[1], ctx.memory(|memory| memory.focused())];
        self.updates.try_iter().for_each(|(index, card)| self.all[index] = card);
    }

    /// Scrolls to `picture` if the keyboard has just come to `widget`.
    fn scroll_to_focus(&self, widget: &Response, picture: &Response, ui: &Ui) {
        if self.focus[1] == Some(widget.id) && self.focus[0] != self.focus[1] {
            ui.scroll_to_rect(picture.rect.expand(CAPTION), None);
        }
    }

    /// A click opens one in the editor, and its button plays it.
    pub fn show_all(&self, ui: &mut Ui, size: Vec2, setup: Setup) -> Option<AppCommand> {
        ui.spacing_mut().item_spacing.x = 12.0;
        let chosen = self.all.iter().filter_map(|card| {
            let picture = card.show(ui, size);
            let corner = picture.rect.right_bottom() - Vec2::splat(18.0);
            let play = Rect::from_center_size(corner, Vec2::splat(26.0));
            ui.painter().rect_filled(play, 6, theme::RAISED);
            let name = format!("Play {}", card.name);
            let mut over = ui.new_child(egui::UiBuilder::new().max_rect(play));
            let play = theme::icon_button(&mut over, icon::PLAY, &name, false, play.width());
            if play.has_focus() {
                ui.painter().rect_stroke(play.rect, 6, (1.5, theme::GOLD), StrokeKind::Outside);
            }
            self.scroll_to_focus(&picture, &picture, ui);
            self.scroll_to_focus(&play, &picture, ui);
            match play.on_hover_text(name).clicked() {
                true => Some(AppCommand::Play(card.source.clone(), setup)),
                false => picture.clicked().then(|| AppCommand::Open(card.source.clone())),
            }
        });
        chosen.last()
    }

    /// The recent files that are tower defense maps, of those that have been read.
    pub fn own_maps(&self) -> impl Iterator<Item = &DefenseMap> {
        self.all.iter().filter_map(|card| card.map.as_ref())
    }
}

/// Reads and draws each dungeon, until `send` fails. The shipped ones' names come first.
fn load_cards(
    ctx: &Context,
    all: &[Source],
    send: impl Fn(usize, Card) -> Option<()>,
) -> Option<()> {
    for (index, source) in all.iter().enumerate() {
        if let Source::Shipped(shipped) = source {
            send(index, Card::new(source, Some(&shipped.dungeon())))?;
        }
    }
    let renderer = PreviewRenderer::default();
    for (index, source) in all.iter().enumerate() {
        let dungeon = match source {
            Source::Shipped(shipped) => Ok(shipped.dungeon()),
            Source::File(path) => format::read(path).map(|loaded| loaded.dungeon),
        };
        match dungeon {
            Ok(dungeon) => {
                send(index, Card::new(source, Some(&dungeon)))?;
                let area = dungeon.used_area().unwrap_or(dungeon.grid().area());
                let picture = Some(renderer.draw(ctx, &dungeon, area, PICTURE));
                send(index, Card { picture, ..Card::new(source, Some(&dungeon)) })?;
            }
            Err(error) => send(index, Card { error: Some(error), ..Card::new(source, None) })?,
        }
    }
    Some(())
}

impl Card {
    /// With its `dungeon`, once that has been read.
    fn new(source: &Source, dungeon: Option<&Dungeon>) -> Self {
        let name = match source {
            Source::Shipped(_) => dungeon.map_or("", Dungeon::name).to_owned(),
            // Files are told apart by their names, and copies of one dungeon are not.
            Source::File(path) => file_name(path),
        };
        let map = match (source, dungeon.filter(|it| it.mode() == Mode::Defense)) {
            (Source::File(path), Some(dungeon)) => {
                let (id, mut dungeon) = (file_id(dungeon, path), dungeon.clone());
                // As on this card, and so that a copy is told from its original.
                dungeon.set_name(&name);
                Some(DefenseMap { id, path: path.clone(), dungeon })
            }
            _ => None,
        };
        let (source, mode) = (source.clone(), dungeon.map(Dungeon::mode));
        Self { source, name, mode, map, picture: None, error: None }
    }

    /// Returns the picture's response.
    fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let levels = match &self.source {
            Source::Shipped(shipped) => shipped.levels().count(),
            Source::File(_) => 1,
        };
        let game = match self.mode {
            _ if levels > 1 => format!("Adventure · {levels} levels"),
            Some(Mode::Defense) => "Tower defense".to_owned(),
            Some(mode) => words::capitalised(mode.name()),
            None => String::new(),
        };
        let (origin, place) = match &self.source {
            Source::Shipped(_) => ("", String::new()),
            Source::File(path) => ("Recent · ", format!("\n{}", path.display())),
        };
        let column = Layout::top_down(Align::LEFT);
        let card = ui.allocate_ui_with_layout(size + vec2(0.0, CAPTION), column, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let remark = self.error.as_ref().map(|_| "Unreadable");
            let picture = preview::show(ui, self.picture.as_ref(), remark, size, Sense::click());
            ui.add(Label::new(&self.name).truncate());
            ui.add(Label::new(RichText::new(format!("{origin}{game}")).small().weak()).truncate());
            picture
        });
        let (picture, name) = (card.inner, format!("Edit {}", self.name));
        picture.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
        picture.on_hover_text(self.error.as_ref().map_or(name + &place, FileError::to_string))
    }
}
