//! The look of every screen: night blue and violet, with torch gold for what matters. Uses egui.

use std::sync::Arc;

use egui::style::{ScrollStyle, WidgetVisuals};
use egui::text::{Galley, LayoutJob, TextWrapping};
use egui::{Area, Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, Shadow, Stroke};
use egui::{Painter, Pos2, Response, TextStyle, Theme, Ui, Visuals, WidgetInfo, WidgetType, vec2};

/// Fields and wells, which lie below a panel.
pub const WELL: Color32 = Color32::from_rgb(0x10, 0x0e, 0x1c);
/// The bars at the window's edges.
pub const BAR: Color32 = Color32::from_rgb(0x15, 0x13, 0x25);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x19, 0x30);
/// Buttons and cards, which lie on a panel.
pub const RAISED: Color32 = Color32::from_rgb(0x2a, 0x26, 0x46);
pub const HOVERED: Color32 = Color32::from_rgb(0x3a, 0x34, 0x5e);
pub const LINE: Color32 = Color32::from_rgb(0x32, 0x2d, 0x50);
/// Behind what is chosen.
pub const CHOSEN: Color32 = Color32::from_rgb(0x4b, 0x3a, 0x38);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xd8, 0xec);
pub const BRIGHT: Color32 = Color32::from_rgb(0xff, 0xf8, 0xea);
pub const FAINT: Color32 = Color32::from_rgb(0x9a, 0x93, 0xb8);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xc8, 0x5a);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xa0, 0x4a);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x74, 0x74);

const SHADOW: Shadow =
    Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(120) };

/// Round the text of the buttons that end a dialog.
pub const ANSWER_PADDING: egui::Vec2 = egui::vec2(16.0, 6.0);

/// Gives `ctx` the theme and its fonts.
pub fn install(ctx: &Context) {
    super::text::install(ctx);
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.visuals = visuals();
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(18.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 5.0);
        spacing.button_padding = vec2(7.0, 3.0);
        spacing.interact_size.y = 22.0;
        spacing.window_margin = Margin::same(14);
        spacing.menu_margin = Margin::same(7);
        spacing.tooltip_width = 320.0;
        spacing.icon_width = 16.0;
        spacing.icon_width_inner = 9.0;
        spacing.slider_rail_height = 4.0;
        spacing.scroll = ScrollStyle { floating_allocated_width: 6.0, ..ScrollStyle::thin() };
    });
}

fn visuals() -> Visuals {
    let widget = |fill, line, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, line),
        fg_stroke: Stroke::new(1.0, text),
        corner_radius: CornerRadius::same(4),
        expansion: 0.0,
    };
    let mut visuals = Visuals {
        weak_text_color: Some(FAINT),
        hyperlink_color: GOLD,
        faint_bg_color: BAR,
        extreme_bg_color: WELL,
        code_bg_color: RAISED,
        warn_fg_color: AMBER,
        error_fg_color: RED,
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, HOVERED),
        window_corner_radius: CornerRadius::same(10),
        menu_corner_radius: CornerRadius::same(7),
        window_shadow: SHADOW,
        popup_shadow: SHADOW,
        slider_trailing_fill: true,
        ..Visuals::dark()
    };
    visuals.widgets.noninteractive = widget(PANEL, LINE, TEXT);
    visuals.widgets.inactive = widget(RAISED, LINE, TEXT);
    // Check boxes and sliders' rails need more than a button does to be seen.
    visuals.widgets.inactive.bg_fill = HOVERED;
    visuals.widgets.hovered = widget(HOVERED, HOVERED, BRIGHT);
    visuals.widgets.active = widget(HOVERED, GOLD, BRIGHT);
    visuals.widgets.open = widget(HOVERED, HOVERED, BRIGHT);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, GOLD);
    visuals.text_cursor.stroke = Stroke::new(2.0, GOLD);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals
}

/// The frame of a bar at the window's edge.
pub fn bar() -> Frame {
    Frame::new().fill(BAR).inner_margin(Margin::symmetric(8, 4))
}

/// The frame of something that floats over the map.
pub fn floating() -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(8).inner_margin(4)
}

/// A page over a game or a title screen, with `margin` round its contents.
pub fn modal(ctx: &Context, name: &str, margin: i8) -> egui::Modal {
    let frame = Frame::window(&ctx.global_style()).inner_margin(margin);
    egui::Modal::new(egui::Id::new(name)).frame(frame)
}

/// Shows what `add` makes in `frame`, at the place of `area`.
pub fn float<R>(ctx: &Context, area: Area, frame: Frame, add: impl FnOnce(&mut Ui) -> R) -> R {
    area.show(ctx, |ui| frame.show(ui, add).inner).inner
}

/// The small title of a section.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(0.8).color(FAINT)
}

/// The one button that a screen or a dialog leads to.
pub fn primary_button(text: impl Into<String>) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).color(WELL)).fill(GOLD).stroke(Stroke::NONE)
}

pub struct ButtonColours {
    pub fill: Color32,
    pub ink: Color32,
}

/// Those of a picture to choose, at rest.
pub const TILE: ButtonColours = ButtonColours { fill: RAISED, ink: TEXT };

/// Those of a row or a symbol, which has no background at rest.
pub const FLAT: ButtonColours = ButtonColours { fill: Color32::TRANSPARENT, ink: TEXT };

/// Makes `response` a button that may be `on`, and that a screen reader calls `name`.
pub fn toggle(response: &Response, name: &str, on: bool, idle: ButtonColours) -> ButtonColours {
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, response.enabled(), on, name));
    match (on, response.hovered() || response.has_focus()) {
        (true, _) => ButtonColours { fill: CHOSEN, ink: GOLD },
        (false, true) => ButtonColours { fill: HOVERED, ink: BRIGHT },
        (false, false) => idle,
    }
}

/// A square [`toggle`] that shows `icon`.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, on: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), egui::Sense::click());
    let ButtonColours { fill, ink } = toggle(&response, name, on, FLAT);
    ui.painter().rect_filled(rect, 6, fill);
    paint_centred(ui.painter(), rect.center(), icon, (side * 0.62).round().min(25.0), ink);
    response
}

/// A vertical scroll area that grows to `height`, however little room its parent has so far.
pub fn scroll_area(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// A title of any size.
pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).size(size).color(GOLD)
}

/// Paints `text` with its middle at `at`.
pub fn paint_centred(painter: &Painter, at: Pos2, text: impl ToString, size: f32, ink: Color32) {
    painter.text(at, egui::Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
}

/// `text` on one line, cut short at `width`.
pub fn truncated(
    painter: &Painter,
    text: &str,
    size: f32,
    ink: Color32,
    width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), ink);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}
