//! What the lints find, as the document changes. A click goes to the place.

use egui::text::LayoutJob;
use egui::{Button, FontId, TextFormat, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{PanelContext, form, long_list};
use crate::app::editor::ui_command::UiCommand;
use crate::app::theme;
use crate::check::{Finding, Severity};
use crate::words::counted;

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let findings = match cx.analysis.findings() {
        None => return form::empty_state(ui, icon::HOURGLASS, "Checking…"),
        Some([]) => return form::empty_state(ui, icon::CHECK_CIRCLE, "No problems."),
        Some(findings) => findings,
    };
    let errors = findings.iter().filter(|one| one.severity() == Severity::Error).count();
    let warnings = findings.len() - errors;
    ui.weak(format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")));
    ui.spacing_mut().button_padding = vec2(8.0, 6.0);
    long_list::show(ui, "findings", findings.len(), |ui, index| {
        let finding = &findings[index];
        let is_inspected = cx.editor.inspected() == Some(finding.cell());
        let button = Button::new(text(finding)).selected(is_inspected).wrap();
        if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() {
            cx.go_to(finding.cell());
        }
        if finding.play().is_some() {
            let button = form::wide_button(ui, format!("{} Play the steps", icon::PLAY));
            if button.on_hover_text("Watch how a player comes to this. F5 leads back.").clicked() {
                cx.commands.push(UiCommand::PlaySteps(finding.clone()));
            }
            ui.add_space(4.0);
        }
    });
}

fn text(finding: &Finding) -> LayoutJob {
    let (symbol, colour) = match finding.severity() {
        Severity::Error => (icon::WARNING_OCTAGON, theme::RED),
        Severity::Warning => (icon::WARNING, theme::AMBER),
    };
    let mut job = LayoutJob::default();
    for (text, colour) in [
        (format!("{symbol} {}", finding.lint().replace('-', " ")), colour),
        (format!("  {}\n", finding.cell()), theme::FAINT),
        (finding.message().to_owned(), theme::TEXT),
    ] {
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(13.0), colour));
    }
    job
}
