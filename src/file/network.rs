//! Recognising Windows' network paths from their text alone. Opening one, or only asking whether
//! it exists, contacts its host. The rule is the same on every system, as dungeons are shared.

use std::env;
use std::path::Path;

/// The environment variable that lists, between commas, the hosts that any file may name.
pub(super) const TRUSTED_HOSTS: &str = "UNDERCROFT_TRUSTED_HOSTS";

/// Where a path leads, if not to a local drive. An `Unknown` device path could lead to any host.
#[derive(PartialEq)]
enum Remote {
    Share { host: String, share: String },
    Unknown,
}

fn remote(path: &str) -> Option<Remote> {
    let path = path.replace('\\', "/").to_ascii_lowercase();
    if !path.starts_with("//") && !path.starts_with("/??/") {
        return None;
    }
    let steps = Vec::from_iter(path.split('/').filter(|step| !step.is_empty()));
    let is_drive = |step: &str| matches!(step.as_bytes(), [b'a'..=b'z', b':']);
    let (host, share) = match steps[..] {
        // In a device path, `..` can climb out of the drive or the share.
        ["?" | "." | "??", ..] if steps.iter().any(|step| step.starts_with("..")) => {
            return Some(Remote::Unknown);
        }
        ["?" | "." | "??", drive, ..] if is_drive(drive) => return None,
        ["?" | "." | "??", "unc", host, share, ..] => (host, share),
        ["?" | "." | "??", ..] | [] | [_] => return Some(Remote::Unknown),
        [host, share, ..] => (host, share),
    };
    Some(Remote::Share { host: host.to_owned(), share: share.to_owned() })
}

/// Whether `name`, in a file in `folder`, is a network path that leaves that folder's share, for a
/// host that the user has not listed in [`TRUSTED_HOSTS`].
pub(super) fn is_on_other_share(folder: &Path, name: &str) -> bool {
    remote(name).is_some()
        && is_untrusted(folder, name, &env::var(TRUSTED_HOSTS).unwrap_or_default())
}

fn is_untrusted(folder: &Path, name: &str, trusted_hosts: &str) -> bool {
    let is_trusted =
        |host: &str| trusted_hosts.split(',').any(|it| it.trim().eq_ignore_ascii_case(host));
    match remote(name) {
        Some(Remote::Share { host, .. }) if is_trusted(&host) => false,
        Some(Remote::Unknown) => true,
        None => false,
        share => share != remote(&folder.to_string_lossy()),
    }
}

/// Whether `name` means the same in every folder.
pub(crate) fn is_absolute(name: &str) -> bool {
    Path::new(name).is_absolute() || remote(name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_path_is_allowed_only_in_a_file_on_its_own_share() {
        let is_refused = |folder: &str, name| is_untrusted(Path::new(folder), name, "nas");
        for name in [
            r"\\studio\art\x.png",
            "//Studio/ART/x.png",
            r"\/studio\art/x.png",
            r"\\?\UNC\studio\art\x.png",
            r"\\.\unc\studio\art\x.png",
            r"\??\UNC\studio\art\x.png",
        ] {
            for folder in ["", "/home/me", r"C:\maps", r"\\studio\maps", r"\\studio2\art"] {
                assert!(is_refused(folder, name) && is_absolute(name), "{name} in {folder}");
            }
            for folder in [r"\\studio\art", r"\\?\UNC\STUDIO\art\maps"] {
                assert!(!is_refused(folder, name), "{name} in {folder}");
            }
        }
        for name in [
            r"\\studio",
            r"\\studio@SSL\art\x.png",
            r"\\.\UNC\studio\art\..\..\other\art\x.png",
            r"\\.\C:\..\UNC\other\art\x.png",
            r"\\?\GLOBALROOT\Device\Mup\other\art\x.png",
        ] {
            assert!(is_refused(r"\\studio\art", name), "{name}");
        }
        for name in ["x.png", r"..\art\x.png", "/art//x.png", r"D:\x.png", r"\\?\C:\x.png", ""] {
            assert!(!is_refused(r"C:\maps", name), "{name}");
        }
        assert!(!is_refused("", "//NAS/art/x.png") && is_refused("", "//nas.example/art/x.png"));
    }
}
