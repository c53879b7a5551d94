//! What one of Godot's text resources says, apart from how it is written. Godot's editor writes a
//! tileset again whenever a scene that uses it is saved, though nothing in it has changed.

/// Godot leaves out a property that has its default, and in our tilesets those are these.
const DEFAULTS: [&str; 4] = ["0", "0.0", "false", "Vector2i(0, 0)"];

/// The lines of `text` that Godot keeps, in one order and one spelling.
pub(super) fn normalised(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines().filter_map(meaning));
    lines.sort_unstable();
    lines.join("\n")
}

fn meaning(line: &str) -> Option<String> {
    if line.starts_with("[ext_resource") {
        // Godot adds an id, and makes the path start from the project's folder.
        let path = line.split_once(" path=\"")?.1.split('"').next()?;
        return path.rsplit('/').next().map(str::to_owned);
    }
    match line.split_once(" = ") {
        _ if line.is_empty() || line.starts_with(['[', ';']) => None,
        Some(("tile_size", "Vector2i(16, 16)")) => None,
        Some((key, _)) if key.ends_with("/next_alternative_id") => None,
        // A key that ends in a number makes a tile, whatever its value.
        Some((key, value)) if DEFAULTS.contains(&value) && !key.ends_with("/0") => None,
        Some((key, value)) if let Ok(number) = value.parse::<f32>() => {
            Some(format!("{key} = {number}"))
        }
        _ => Some(line.to_owned()),
    }
}
