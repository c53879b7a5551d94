//! Builds the web player into `target/web-player`: the library for WebAssembly, and the script
//! that binds it to a page.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no sources")?;
    install_target(root)?;
    let module = compile(root)?;
    let folder = root.join("target").join("web-player");
    Bindgen::new()
        .input_path(module)
        .out_name("player")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&folder)?;
    println!("The web player is in {}. `undercroft publish --web` now works.", folder.display());
    Ok(())
}

fn install_target(root: &Path) -> Result<()> {
    let asked = ["--print", "target-libdir", "--target", TARGET];
    let answer = Command::new("rustc").args(asked).current_dir(root).output()?;
    if !Path::new(String::from_utf8(answer.stdout)?.trim()).is_dir() {
        let added =
            Command::new("rustup").args(["target", "add", TARGET]).current_dir(root).status();
        ensure!(
            added.is_ok_and(|status| status.success()),
            "Rust's standard library for {TARGET} is missing, and rustup could not add it"
        );
    }
    Ok(())
}

/// Returns the path of the WebAssembly module.
fn compile(root: &Path) -> Result<PathBuf> {
    let folder = root.join("target").join("web");
    // Messages of panics name source files, and the builder's own folders are not for the web.
    let private = [home::rustup_home()?, home::cargo_home()?, root.to_owned()];
    let flags = private.map(|it| format!("--remap-path-prefix={}=", it.display()));
    let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "web"])
        .args(["--no-default-features", "--features", "player", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(root)
        .status()?;
    ensure!(status.success(), "the web player could not be compiled");
    Ok(folder.join(TARGET).join("web").join("undercroft.wasm"))
}
