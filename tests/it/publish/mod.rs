//! Publishing: what a bundle holds, that it plays as its source does, and the folder that is written.

mod contents;
mod fidelity;
mod folder;
mod projects;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use undercroft::dungeon::Dungeon;
use undercroft::publish::{Bundle, Options};

/// The bundle of `source`, as it is read from its bytes, and a line for each warning.
#[track_caller]
fn bundled(source: &Path) -> (Bundle, String) {
    let (bundle, warnings) = Bundle::of(source, &Options::default()).unwrap();
    let again = Bundle::from_bytes(source, &bundle.to_bytes(source).unwrap()).unwrap();
    (again, warnings.iter().map(|warning| format!("{warning}\n")).collect())
}

#[track_caller]
fn refusal(source: &Path) -> String {
    Bundle::of(source, &Options::default()).unwrap_err().to_string()
}

fn first_level(bundle: &Bundle) -> Dungeon {
    Dungeon::load_from(bundle.assets(), &bundle.games()[0]).unwrap()
}

/// Every file in `bundle`, as another program unpacks it.
fn files_of(bundle: &Bundle) -> BTreeMap<String, Vec<u8>> {
    let bytes = bundle.to_bytes(Path::new("a")).unwrap();
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..]));
    let files = archive.entries().unwrap().map(Result::unwrap).map(|mut entry| {
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        (entry.path().unwrap().to_str().unwrap().to_owned(), content)
    });
    files.collect()
}

/// A picture of 16×8 pixels, whose left half is red and whose right half is blue.
fn picture(format: image::ImageFormat) -> Vec<u8> {
    let colour = |x, _| if x < 8 { [200, 0, 0].into() } else { [0, 0, 200].into() };
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::from_fn(16, 8, colour).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A level of one row, with a start, a floor and then `things`, and with `rest` among its fields.
fn level(things: &[&str], rest: &str) -> String {
    let symbols = String::from_iter(('a'..).take(things.len()));
    let legend = (symbols.chars().zip(things))
        .map(|(symbol, thing)| format!(r#""{symbol}": (bottom: ["stone"], center: [{thing}]),"#));
    format!(
        r#"(version: 2, rows: ["@.{symbols}", "..{floor}"], legend: {{{legend}
        "@": (bottom: ["stone"], top: ["start"]), ".": (bottom: ["stone"])}}, {rest})"#,
        legend = String::from_iter(legend),
        floor = ".".repeat(things.len()),
    )
}

fn stairs_to(file: &str) -> String {
    format!(r#"(kind: "stairs-down", properties: (leads_to: (file: {file:?})))"#)
}
