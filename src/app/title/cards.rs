//! The recent and the shipped dungeons, each with a picture that a thread of its own draws.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{Align, ColorImage, Context, Id, Label, Layout, Rect, Response, RichText, Sense};
use egui::{TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{Choice, LARGE_CARD, Source};
use crate::app::document::FileAction;
use crate::app::portrait::{self, Portraitist};
use crate::app::theme;
use crate::dungeon::{Dungeon, Mode, shipped};
use crate::{edit, format};

/// The height of the words under a picture.
pub const CAPTION: f32 = 40.0;

pub struct Cards {
    all: Vec<Card>,
    news: Receiver<(usize, News)>,
    /// The widget that had the keyboard in the last frame, and the one that has it now.
    focus: [Option<Id>; 2],
}

struct Card {
    source: Source,
    name: String,
    mode: Option<Mode>,
    picture: Option<TextureHandle>,
    trouble: Option<String>,
}

enum News {
    Read { name: String, mode: Mode },
    Drawn(ColorImage),
    Unreadable(String),
}

impl Cards {
    pub fn new(ctx: &Context, recent: &[PathBuf]) -> Self {
        let recent = recent.iter().filter(|path| path.exists()).cloned().map(Source::File);
        let sources = Vec::from_iter(recent.chain(shipped().iter().copied().map(Source::Shipped)));
        let (all, ctx) = (sources.iter().cloned().map(Card::new).collect(), ctx.clone());
        let (sender, news) = channel();
        std::thread::spawn(move || {
            study(&sources, |index, news| {
                let is_wanted = sender.send((index, news)).is_ok();
                ctx.request_repaint();
                is_wanted.then_some(())
            })
        });
        Self { all, news, focus: [None; 2] }
    }

    pub fn collect(&mut self, ctx: &Context) {
        self.focus = [self.focus[1], ctx.memory(|memory| memory.focused())];
        for (index, news) in self.news.try_iter() {
            let card = &mut self.all[index];
            match (news, &card.source) {
                (News::Read { name, mode }, Source::Shipped(_)) => {
                    (card.name, card.mode) = (name, Some(mode))
                }
                // Files are told apart by their names, and copies of one dungeon are not.
                (News::Read { mode, .. }, Source::File(_)) => card.mode = Some(mode),
                (News::Drawn(image), _) => card.picture = Some(portrait::upload(ctx, &image)),
                (News::Unreadable(why), _) => card.trouble = Some(why),
            }
        }
    }

    /// Scrolls to `picture` if the keyboard has just come to `widget`.
    fn follow(&self, widget: &Response, picture: &Response, ui: &Ui) {
        if self.focus[1] == Some(widget.id) && self.focus[0] != self.focus[1] {
            ui.scroll_to_rect(picture.rect.expand(CAPTION), None);
        }
    }

    /// A click opens one in the editor, and its button plays it.
    pub fn all(&self, ui: &mut Ui, size: Vec2) -> Option<Choice> {
        ui.spacing_mut().item_spacing.x = 12.0;
        let chosen = self.all.iter().filter_map(|card| {
            let picture = card.show(ui, size, "Edit");
            let corner = picture.rect.right_bottom() - Vec2::splat(18.0);
            let play = Rect::from_center_size(corner, Vec2::splat(26.0));
            ui.painter().rect_filled(play, 6, theme::RAISED);
            let name = format!("Play {}", card.name);
            let mut over = ui.new_child(egui::UiBuilder::new().max_rect(play));
            let play = theme::icon_button(&mut over, icon::PLAY, &name, false, play.width());
            if play.has_focus() {
                ui.painter().rect_stroke(
                    play.rect,
                    6,
                    (1.5, theme::GOLD),
                    egui::StrokeKind::Outside,
                );
            }
            [&picture, &play].into_iter().for_each(|widget| self.follow(widget, &picture, ui));
            match &card.source {
                source if play.on_hover_text(name).clicked() => Some(Choice::Play(source.clone())),
                _ if !picture.clicked() => None,
                Source::Shipped(it) => Some(Choice::File(FileAction::OpenShipped(*it))),
                Source::File(path) => Some(Choice::File(FileAction::OpenPath(path.clone()))),
            }
        });
        chosen.last()
    }

    /// Those that were made for `mode`. A click plays one.
    pub fn to_play(&self, ui: &mut Ui, mode: Mode, size: Vec2) -> Option<Choice> {
        ui.spacing_mut().item_spacing = Vec2::splat(12.0);
        let chosen = self.all.iter().filter(|card| card.mode == Some(mode)).filter(|card| {
            let picture = card.show(ui, size, "Start");
            if ui.memory(|memory| memory.focused().is_none()) {
                picture.request_focus();
            }
            self.follow(&picture, &picture, ui);
            picture.clicked()
        });
        chosen.last().map(|card| Choice::Play(card.source.clone()))
    }
}

/// Tells of each dungeon, for as long as `tell` listens. The shipped ones are named first.
fn study(sources: &[Source], tell: impl Fn(usize, News) -> Option<()>) -> Option<()> {
    let read = |it: &Dungeon| News::Read { name: it.name().to_owned(), mode: it.mode() };
    for (index, source) in sources.iter().enumerate() {
        if let Source::Shipped(shipped) = source {
            tell(index, read(&shipped.dungeon()))?;
        }
    }
    let portraitist = Portraitist::default();
    for (index, source) in sources.iter().enumerate() {
        let dungeon = match source {
            Source::Shipped(shipped) => Ok(shipped.dungeon()),
            Source::File(path) => format::read(path).map(|loaded| loaded.dungeon),
        };
        match dungeon {
            Ok(dungeon) => {
                tell(index, read(&dungeon))?;
                let area = edit::used_area(&dungeon).unwrap_or(dungeon.grid().size().area());
                tell(index, News::Drawn(portraitist.draw(&dungeon, area, LARGE_CARD)))?;
            }
            Err(error) => tell(index, News::Unreadable(error.to_string()))?,
        }
    }
    Some(())
}

impl Card {
    fn new(source: Source) -> Self {
        let name = match &source {
            Source::Shipped(_) => String::new(),
            Source::File(path) => path.file_name().unwrap_or_default().display().to_string(),
        };
        Self { source, name, mode: None, picture: None, trouble: None }
    }

    /// Returns the picture's response. `verb` is what a click on that does.
    fn show(&self, ui: &mut Ui, size: Vec2, verb: &str) -> Response {
        let game = match self.mode {
            Some(Mode::Walk) => "Walk",
            Some(Mode::Defense) => "Tower defense",
            Some(Mode::Quest) => "Quest",
            None => "",
        };
        let (origin, place) = match &self.source {
            Source::Shipped(_) => ("", String::new()),
            Source::File(path) => ("Recent · ", format!("\n{}", path.display())),
        };
        let column = Layout::top_down(Align::LEFT);
        let card = ui.allocate_ui_with_layout(size + vec2(0.0, CAPTION), column, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let remark = self.trouble.as_ref().map(|_| "Unreadable");
            let picture = portrait::show(ui, self.picture.as_ref(), remark, size, Sense::click());
            ui.add(Label::new(&self.name).truncate());
            ui.add(Label::new(RichText::new(format!("{origin}{game}")).small().weak()).truncate());
            picture
        });
        let (picture, name) = (card.inner, format!("{verb} {}", self.name));
        picture.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
        picture.on_hover_text(self.trouble.clone().unwrap_or(name + &place))
    }
}
