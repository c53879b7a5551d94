//! Gives the crate a hash of its sources. `publish --web` takes only a web player with the same one,
//! since another may have other rules, or be unable to read the game.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    // The standard library's hashers may differ between the toolchains of the two builds.
    let mut hasher = crc32fast::Hasher::new();
    for folder in ["src", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
        add(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=UNDERCROFT_SOURCES={:08x}", hasher.finalize());
    Ok(())
}

fn add(path: &Path, hasher: &mut crc32fast::Hasher) -> io::Result<()> {
    if path.is_dir() {
        let mut paths =
            fs::read_dir(path)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_for_each(|path| add(path, hasher));
    }
    if path.extension().is_some_and(|it| it == "rs" || it == "ron" || it == "wgsl") {
        hasher.update(&fs::read(path)?);
    }
    Ok(())
}
