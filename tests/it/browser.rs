//! Running the scripts of `tests/browser`, which drive headless Chromium.

use std::ffi::OsStr;
use std::process::Command;

use crate::places::repository;

/// What the script `name` prints. It must end well.
#[track_caller]
pub fn run(name: &str, arguments: &[&dyn AsRef<OsStr>]) -> String {
    let folder = repository("tests/browser");
    assert!(folder.join("node_modules").exists(), "run `npm ci` in {}", folder.display());
    let output =
        Command::new("node").arg(folder.join(name)).args(arguments).output().expect("node");
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{name}: {out}{err}");
    out.into_owned()
}
