//! Formats the labels that several screens share: how long ago something was, and the names of keys.

use egui::Context;
use web_time::SystemTime;

/// How long ago `then` was.
pub fn since(then: SystemTime) -> String {
    match then.elapsed().unwrap_or_default().as_secs() / 60 {
        0..2 => "a moment ago".to_owned(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// `text` with Ctrl and Alt as this system's keyboards name the keys that do their work.
pub fn local_keys(ctx: &Context, text: &str) -> String {
    if !ctx.os().is_mac() {
        return text.to_owned();
    }
    let words = text.split_inclusive([' ', '-', '+']);
    let local = words.map(|word| match word.trim_end_matches([' ', '-', '+']) {
        "Ctrl" => word.replace("Ctrl", "Cmd"),
        "Alt" => word.replace("Alt", "Option"),
        _ => word.to_owned(),
    });
    local.collect()
}

#[cfg(test)]
mod tests {
    use egui::os::OperatingSystem;

    use super::*;

    #[test]
    fn a_mac_reads_of_cmd_and_option_and_other_words_stay() {
        let (ctx, text) = (Context::default(), "Altar: Alt-click, Ctrl+S");
        ctx.set_os(OperatingSystem::Windows);
        assert_eq!(local_keys(&ctx, text), text);
        ctx.set_os(OperatingSystem::Mac);
        assert_eq!(local_keys(&ctx, text), "Altar: Option-click, Cmd+S");
    }
}
