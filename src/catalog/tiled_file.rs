//! Telling Tiled's tilesets and templates from other files.

use std::path::Path;

use quick_xml::events::Event;
use serde::Deserialize;

/// Whether the file at `path`, which holds `text`, is named and written as a Tiled tileset or
/// template is.
pub(crate) fn is_tiled_file(path: &Path, text: &str) -> bool {
    /// What a tileset or a template has in every version of Tiled, and a map has not.
    #[derive(Deserialize)]
    struct Json {
        tilewidth: Option<u32>,
        name: Option<String>,
        #[serde(rename = "type")]
        kind: Option<String>,
    }
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tsj" | "tj" | "json") => serde_json::from_str::<Json>(text).is_ok_and(|it| {
            it.tilewidth.and(it.name).is_some() || it.kind.is_some_and(|kind| kind == "template")
        }),
        Some("tsx" | "tx" | "xml") => {
            let mut reader = quick_xml::Reader::from_str(text);
            loop {
                match reader.read_event() {
                    Ok(Event::Start(root) | Event::Empty(root)) => {
                        break matches!(root.name().as_ref(), b"tileset" | b"template");
                    }
                    Ok(Event::Eof) | Err(_) => break false,
                    Ok(_) => {}
                }
            }
        }
        _ => false,
    }
}
