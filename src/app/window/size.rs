//! The window's size, which the program never makes larger than the screen.

use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::window::Window;

use crate::app::preferences::LEAST_ROOM;

pub(super) const USUAL: LogicalSize<f32> = LogicalSize::new(1280.0, 800.0);
const LEAST: LogicalSize<f32> = LogicalSize::new(LEAST_ROOM.x, LEAST_ROOM.y);
/// Room for a title bar and a task bar or dock, in points. winit doesn't tell their real size.
const BARS: f64 = 100.0;

/// Shows a new window. On a small screen it is maximised, which keeps it clear of task bars.
pub(super) fn show(window: &Window) {
    let scale = window.scale_factor();
    let usual: PhysicalSize<u32> = USUAL.to_physical(scale);
    let is_tight = room_for(window).is_some_and(|room| {
        room.width < usual.width || f64::from(room.height) < f64::from(usual.height) + BARS * scale
    });
    fit_to_screen(window);
    window.set_visible(true);
    if is_tight {
        window.set_maximized(true);
    }
}

/// Shrinks the window, and the least size that it can be given, to what its screen has room for.
pub(super) fn fit_to_screen(window: &Window) {
    let room = room_for(window).unwrap_or(PhysicalSize::new(u32::MAX, u32::MAX));
    let scale = window.scale_factor();
    // A window that can't be made smaller than the screen would be maximised over the task bar.
    let most_of_room = PhysicalSize::new(room.width / 4 * 3, room.height / 4 * 3);
    let least = within(LEAST.to_physical(scale), most_of_room);
    window.set_min_inner_size(Some(least.to_logical::<f64>(scale)));
    let size = window.inner_size();
    if within(size, room) != size && !window.is_maximized() && window.fullscreen().is_none() {
        _ = window.request_inner_size(within(size, room));
    }
}

fn within(size: PhysicalSize<u32>, room: PhysicalSize<u32>) -> PhysicalSize<u32> {
    PhysicalSize::new(size.width.min(room.width), size.height.min(room.height))
}

/// The size of the window's screen, less the window's frame.
fn room_for(window: &Window) -> Option<PhysicalSize<u32>> {
    let screen = window.current_monitor().or_else(|| window.available_monitors().next())?.size();
    let (outer, inner) = (window.outer_size(), window.inner_size());
    let width = screen.width.saturating_sub(outer.width.saturating_sub(inner.width));
    let height = screen.height.saturating_sub(outer.height.saturating_sub(inner.height));
    // With no real monitor, X11 is said to have one of a single pixel.
    (width > 1 && height > 1).then_some(PhysicalSize::new(width, height))
}
