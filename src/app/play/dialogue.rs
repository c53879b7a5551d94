//! The box in which all three games show what is said: texts to read, and a conversation's line
//! with its choices.

use egui::{
    Align, Align2, Area, AtomExt, Button, FontId, Id, Key, Layout, Margin, RichText, Sense, Stroke,
};
use egui::{StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::{hud, layout};
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::catalog::Catalog;
use crate::grid::Kind;
use crate::world::{Event, OfferedChoice, Speech};

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 12.0;
const PORTRAIT: Vec2 = vec2(116.0, 132.0);
/// The most of the window's height that the words take, before they scroll.
const HEIGHT_SHARE: f32 = 0.5;
/// Rules on a timer could add texts for ever.
const MOST_TEXTS: usize = 64;
/// A text that the player has moved on from stays for this long, and longer for each letter.
const READING_SECONDS: f64 = 1.5;
const SECONDS_PER_LETTER: f64 = 0.05;
const MOST_SECONDS: f64 = 12.0;

#[derive(Default)]
pub struct DialogueBox {
    /// In a replay, the choice that is about to be made.
    pub highlight: Option<usize>,
    /// What has been said and needs no answer, oldest first.
    texts: Vec<Passage>,
    thumbnails: Thumbnails,
    height: f32,
}

struct Passage {
    speech: Speech,
    /// When there will have been time to read it, once it has been shown.
    read_at: Option<f64>,
    /// Whether it goes by itself at that time.
    expires: bool,
}

/// The player's reply to a line: the choice, or `None` to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply(pub Option<usize>);

/// What a screen shows the box with.
pub struct DialogueView<'a> {
    pub catalog: &'a Catalog,
    /// The line that the game is waiting at.
    pub speech: Option<Speech>,
    /// It doesn't in a replay.
    pub takes_replies: bool,
    /// How much of the bottom of the screen the box leaves free.
    pub clearance: f32,
}

impl DialogueBox {
    /// Shows what is said in `event`, if anything.
    pub fn tell(&mut self, event: &Event, catalog: &Catalog) {
        match event {
            Event::Said { text } => self.say("", None, text),
            Event::Spoken { figure, text } => {
                self.say(&catalog.title_of(figure), Some(figure.clone()), text)
            }
            _ => {}
        }
    }

    /// Shows `text` under those that are there already.
    pub fn say(&mut self, speaker: &str, portrait: Option<Kind>, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let (speaker, text) = (speaker.to_owned(), text.to_owned());
        let speech = Speech { speaker, portrait, text, choices: Vec::new() };
        self.texts.retain(|it| it.speech != speech);
        self.texts.push(Passage { speech, read_at: None, expires: false });
        self.texts.drain(..self.texts.len().saturating_sub(MOST_TEXTS));
    }

    /// Lets the texts go by themselves, once there has been time to read them.
    pub fn move_on(&mut self) {
        self.texts.iter_mut().for_each(|it| it.expires = true);
    }

    /// Puts the texts away, and says whether there were any.
    pub fn dismiss(&mut self) -> bool {
        !std::mem::take(&mut self.texts).is_empty()
    }

    /// The texts that are shown, oldest first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|it| it.speech.text.as_str())
    }

    /// How much of the screen it last took, above its clearance.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Draws the box, if anything is being said. It takes the keys that it uses, so call it before
    /// the screen reads its own.
    pub fn ui(&mut self, ui: &Ui, view: DialogueView) -> Option<Reply> {
        self.drop_what_is_read(ui.input(|input| input.time));
        if self.texts.is_empty() && view.speech.is_none() {
            self.height = 0.0;
            return None;
        }
        let frame = theme::floating().inner_margin(Margin::same(14)).corner_radius(10);
        let frame = frame.stroke(Stroke::new(1.5, theme::GOLD.gamma_multiply(0.55)));
        let frame = frame.shadow(ui.visuals().window_shadow);
        let area = Area::new(Id::new("dialogue"));
        let area = area.anchor(Align2::CENTER_BOTTOM, [0.0, -layout::margin(ui) - view.clearance]);
        let shown = area.show(ui.ctx(), |ui| frame.show(ui, |ui| self.contents(ui, &view)).inner);
        self.height = shown.response.rect.height() + layout::margin(ui);
        let reply = shown.inner.or_else(|| keyed_reply(ui, &view))?;
        self.dismiss();
        (view.speech.is_some() && view.takes_replies).then_some(reply)
    }

    /// Texts that come together are read one after the other.
    fn drop_what_is_read(&mut self, now: f64) {
        let mut free_at = now;
        self.texts.retain_mut(|it| {
            let seconds = READING_SECONDS + it.speech.text.len() as f64 * SECONDS_PER_LETTER;
            let read_at = *it.read_at.get_or_insert(free_at + seconds.min(MOST_SECONDS));
            free_at = free_at.max(read_at);
            !it.expires || now < read_at
        });
    }

    fn contents(&mut self, ui: &mut Ui, view: &DialogueView) -> Option<Reply> {
        let window = ui.ctx().content_rect().size();
        ui.set_width(layout::width(ui, WIDTH, 15.0));
        let height = layout::height_above(ui, view.clearance + 3.0 * MARGIN);
        let all = Vec::from_iter(self.texts.iter().map(|it| &it.speech).chain(&view.speech));
        let choices = view.speech.as_ref().map_or(&[][..], |it| &it.choices);
        let contents = |ui: &mut Ui| {
            if let Some(kind) = all.last().and_then(|it| it.portrait.as_ref()) {
                portrait(ui, &mut self.thumbnails, view.catalog, kind);
            }
            let words = |ui: &mut Ui| {
                all.iter().for_each(|it| passage(ui, it));
                choice_buttons(ui, choices, self.highlight).filter(|_| view.takes_replies)
            };
            let column = ui.vertical(|ui| {
                // A new line starts at its top.
                let scroll = theme::scroll_area(height.min(window.y * HEIGHT_SHARE));
                let scroll = scroll.auto_shrink([false, true]);
                scroll.id_salt(all.last().map(|it| &it.text)).show(ui, words).inner
            });
            column.inner
        };
        let whole = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.set_min_height(layout::target(ui, 0.0));
            ui.horizontal_top(contents).inner
        });
        if !choices.is_empty() || view.speech.is_some() && !view.takes_replies {
            return whole.inner;
        }
        let name = if view.speech.is_some() { "Go on" } else { "Close" };
        whole.response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let (corner, font) = (whole.response.rect.max + vec2(4.0, 8.0), FontId::proportional(12.0));
        let hint = format!("{name}   {} {}", hud::key_name(ui, "Enter"), icon::CARET_RIGHT);
        ui.painter().text(corner, Align2::RIGHT_BOTTOM, hint, font, theme::GOLD);
        whole.response.clicked().then_some(Reply(None))
    }
}

fn keyed_reply(ui: &Ui, view: &DialogueView) -> Option<Reply> {
    let takes = |key| hud::consumed(ui, key);
    let choices = view.speech.as_ref().map_or(&[][..], |it| &it.choices);
    let chosen =
        hud::NUMBER_KEYS.into_iter().zip(choices).find(|it| view.takes_replies && takes(it.0));
    // Neither picks a choice, or one press too many would answer for the player.
    let goes_on = [Key::Enter, Key::Space].into_iter().any(takes) && choices.is_empty();
    chosen.map(|(_, it)| Reply(Some(it.answer))).or(goes_on.then_some(Reply(None)))
}

fn portrait(ui: &mut Ui, thumbnails: &mut Thumbnails, catalog: &Catalog, kind: &Kind) {
    let scale = if layout::is_narrow(ui) { 0.55 } else { 1.0 };
    let (rect, response) = ui.allocate_exact_size(PORTRAIT * scale, Sense::hover());
    let name = || format!("Portrait of the {}", catalog.title_of(kind).to_lowercase());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name()));
    ui.painter().rect(rect, 8, theme::WELL, Stroke::new(1.0, theme::HOVERED), StrokeKind::Inside);
    for (radius, colour) in [(52.0, theme::PANEL), (42.0, theme::RAISED)] {
        ui.painter().circle_filled(rect.center(), radius * scale, colour);
    }
    thumbnails.paint_enlarged(ui, rect.shrink(4.0), catalog, &kind.clone().into(), 4.0);
}

fn passage(ui: &mut Ui, speech: &Speech) {
    if !speech.speaker.is_empty() {
        ui.label(theme::title(&speech.speaker, 15.0).extra_letter_spacing(0.5));
    }
    ui.label(RichText::new(&speech.text).size(16.0).line_height(Some(22.0)).color(theme::BRIGHT));
    ui.add_space(6.0);
}

fn choice_buttons(
    ui: &mut Ui,
    choices: &[OfferedChoice],
    highlight: Option<usize>,
) -> Option<Reply> {
    ui.spacing_mut().button_padding = vec2(10.0, 6.0);
    layout::pad_buttons(ui);
    ui.spacing_mut().icon_spacing = 10.0;
    let buttons = |ui: &mut Ui| {
        let mut reply = None;
        for (number, offer) in (1..).zip(choices) {
            let number = theme::title(number.to_string(), 15.0);
            let text = RichText::new(&offer.text).size(15.0).atom_shrink(true);
            let button =
                Button::new((number, text)).wrap().selected(highlight == Some(offer.answer));
            if ui.add(button.sense(Sense::CLICK)).clicked() {
                reply = Some(Reply(Some(offer.answer)));
            }
        }
        reply
    };
    ui.with_layout(Layout::top_down_justified(Align::LEFT), buttons).inner
}
