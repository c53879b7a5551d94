//! Names for the files that the program makes. They keep to Windows' rules on every system, since
//! dungeons and their art are passed from one to another.

use std::path::{Path, PathBuf};

/// In bytes, on the usual file systems.
const LONGEST_NAME: usize = 255;
/// In bytes. It leaves room for a number and an extension.
const LONGEST_STEM: usize = 200;

/// Why some system would refuse a file's name, or take it for something else.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Windows keeps the name {0} for a device")]
    Device(String),
    #[error("Windows allows none of < > : \" / \\ | ? * in a name")]
    Punctuation,
    #[error("Windows allows no tab or other control character in a name")]
    Control,
    #[error("Windows drops a dot or a space at the end of a name")]
    Ending,
    #[error("no system allows a name of more than {LONGEST_NAME} bytes")]
    TooLong,
}

/// Refuses a name for a file or a folder that would not work on every system.
pub(crate) fn check_name(name: &str) -> Result<(), NameError> {
    match device_in(name) {
        Some(device) => Err(NameError::Device(device.to_uppercase())),
        None if name.contains(is_forbidden_punctuation) => Err(NameError::Punctuation),
        None if name.contains(char::is_control) => Err(NameError::Control),
        None if name.ends_with(['.', ' ']) => Err(NameError::Ending),
        None if name.len() > LONGEST_NAME => Err(NameError::TooLong),
        None => Ok(()),
    }
}

/// The nearest to `stem` that [`check_name`] accepts, with or without an extension.
pub(crate) fn portable_stem(stem: &str) -> String {
    let short = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    let plain = short.replace(|it: char| is_forbidden_punctuation(it) || it.is_control(), "-");
    match plain.trim_end_matches(['.', ' ']) {
        "" => "untitled".to_owned(),
        trimmed => without_device(trimmed),
    }
}

fn is_forbidden_punctuation(letter: char) -> bool {
    r#"<>:"/\|?*"#.contains(letter)
}

/// The start of `name`, if that is a device's name. Windows ignores all from the first dot on.
fn device_in(name: &str) -> Option<&str> {
    let start = name.split('.').next()?.trim_end_matches(' ');
    let upper = start.to_ascii_uppercase();
    let port = upper.strip_prefix("COM").or(upper.strip_prefix("LPT"));
    let is_port = port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    let is_named = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&upper.as_str());
    (is_port || is_named).then_some(start)
}

fn without_device(stem: &str) -> String {
    match device_in(stem) {
        Some(device) => format!("{device}-1{}", &stem[device.len()..]),
        None => stem.to_owned(),
    }
}

/// The letters and digits of `name` in lower case, with hyphens between its words, if it has any.
pub(crate) fn slug(name: &str) -> Option<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}

/// `stem`, then `stem-2`, `stem-3` and so on without end. None is the name of a device.
pub(crate) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| match number {
        1 => without_device(stem),
        _ => without_device(&format!("{stem}-{number}")),
    })
}

/// A path in `folder` at which there is nothing yet, named after `stem`.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let stem = portable_stem(stem);
    let mut paths = numbered(&stem).map(|name| folder.join(format!("{name}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_that_windows_cannot_have_are_refused_with_the_reason() {
        for (name, reason) in [
            ("CON", "name CON for a device"),
            ("nul.txt", "name NUL for a device"),
            ("Aux .campaign.ron", "name AUX for a device"),
            ("com1.ron", "name COM1 for a device"),
            ("LPT²", "name LPT² for a device"),
            ("crypt.", "a dot or a space"),
            ("crypt ", "a dot or a space"),
            ("what?.ron", "none of"),
            ("a:b.ron", "none of"),
            ("a\tb.ron", "control character"),
            (&"é".repeat(128), "255 bytes"),
        ] {
            let refusal = check_name(name).unwrap_err().to_string();
            assert!(refusal.contains(reason), "{name}: {refusal}");
        }
        for name in ["console.ron", "com10.ron", "com.ron", "my.con", ".hidden", "龍 (2).ron"] {
            assert_eq!(check_name(name), Ok(()), "{name}");
            assert_eq!(portable_stem(name), name);
        }
    }

    #[test]
    fn a_device_s_name_is_never_made() {
        assert_eq!(Vec::from_iter(numbered("con").take(2)), ["con-1", "con-2"]);
        assert_eq!(Vec::from_iter(numbered("nul.x").take(2)), ["nul-1.x", "nul-1.x-2"]);
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(unused_path(folder.path(), "aux.", "png"), folder.path().join("aux-1.png"));
    }

    proptest! {
        #[test]
        fn a_portable_stem_is_accepted(stem in r"(con|NUL|com1)?[ .:?a\té]{0,4}(é{0,200}|.{0,4})") {
            let stem = portable_stem(&stem);
            prop_assert_eq!(check_name(&stem), Ok(()));
            for name in numbered(&stem).take(2) {
                prop_assert_eq!(check_name(&format!("{name}.campaign.ron")), Ok(()));
            }
        }
    }
}
