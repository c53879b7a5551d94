//! The symbols and colours of `assets/plan.ron`, and which of them a kind takes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kurbo::{BezPath, Circle, Rect, Shape as _};
use serde::Deserialize;

use super::drawing::{Paint, Shape};
use crate::catalog::{Catalog, Look};
use crate::file;
use crate::grid::{Colour, Footprint, Kind, Trait, Traits};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Symbol {
    /// No other has the same.
    pub title: String,
    #[serde(skip)]
    pub shapes: Vec<Shape>,
    /// The cells that it is drawn to cover.
    pub cells: Footprint,
    kinds: Vec<String>,
    traits: Traits,
    /// What the file makes `shapes` of: outlines, each with the name of a paint.
    parts: Vec<(Outline, String)>,
}

impl Symbol {
    /// The box round it.
    pub fn bounds(&self) -> Rect {
        let parts = self.shapes.iter().map(|it| it.path.bounding_box().inset(it.paint.width / 2.0));
        parts.reduce(|all, part| all.union(part)).unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Symbols {
    grounds: BTreeMap<String, Colour>,
    paints: BTreeMap<String, Paint>,
    symbols: Vec<Symbol>,
    lock: Symbol,
}

#[derive(Deserialize)]
enum Outline {
    Box(f64, f64, f64, f64),
    Circle(f64, f64, f64),
    /// As in SVG.
    Path(String),
}

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(|| {
    let mut all: Symbols = file::asset!("plan.ron");
    let shape = |(outline, paint): (Outline, String)| Shape {
        path: match outline {
            Outline::Box(left, top, right, bottom) => {
                Rect::new(left, top, right, bottom).to_path(0.1)
            }
            Outline::Circle(x, y, radius) => Circle::new((x, y), radius).to_path(0.1),
            Outline::Path(path) => BezPath::from_svg(&path).expect("a built-in path is sound"),
        },
        paint: all.paints[&paint],
    };
    for symbol in all.symbols.iter_mut().chain([&mut all.lock]) {
        symbol.shapes = symbol.parts.drain(..).map(shape).collect();
    }
    all
});

pub fn lock() -> &'static Symbol {
    &SYMBOLS.lock
}

/// The symbol of `kind`. Walls, figures and mere decoration have none.
pub fn of(kind: &Kind, catalog: &Catalog) -> Option<&'static Symbol> {
    let all = || SYMBOLS.symbols.iter();
    let named = |name: &str| all().find(|it| it.kinds.iter().any(|own| own == name));
    let by_traits = all()
        .filter(|it| it.traits != Traits::NONE && !kind.has(Trait::Ground))
        .find(|it| it.traits.iter().all(|one| kind.has(one)));
    let by_look = || match &catalog.get(kind.name())?.definition().look {
        Look::Model(name) | Look::Surface(name) => named(name),
        _ => None,
    };
    // What a thing does matters more than whose model it borrows.
    let by_function = by_traits.filter(|it| it.traits != Traits::NONE.with(Trait::BlocksWalking));
    named(kind.name()).or(by_function).or_else(by_look).or(by_traits)
}

/// The colour of `kind` where it lies in `Bottom`, unless it leaves what is under it in sight.
pub fn ground(kind: &Kind, catalog: &Catalog) -> Option<Colour> {
    let own = catalog.get(kind.name()).and_then(|entry| match &entry.definition().look {
        Look::Surface(name) => SYMBOLS.grounds.get(name),
        _ => None,
    });
    let likeliest = match () {
        () if kind.has(Trait::BlocksWalking) => "pit",
        () if kind.has(Trait::Road) => "road",
        () if kind.has(Trait::Outdoors) => "grass",
        () => "stone",
    };
    own.or(SYMBOLS.grounds.get(likeliest).filter(|_| kind.has(Trait::Ground))).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_kind_exists_and_no_title_comes_twice() {
        let (catalog, mut titles) = (Catalog::built_in(), std::collections::BTreeSet::new());
        for symbol in &SYMBOLS.symbols {
            assert!(titles.insert(&symbol.title), "{}", symbol.title);
            symbol.kinds.iter().for_each(|name| assert!(catalog.get(name).is_some(), "{name}"));
        }
    }

    #[test]
    fn kinds_take_the_symbol_of_what_they_do() {
        let catalog = Catalog::built_in();
        let title = |name| of(&catalog.kind(name), &catalog).map(|it| it.title.as_str());
        assert_eq!(title("secret-door"), Some("Secret door"));
        assert_eq!(title("steel-door"), Some("Steel door"));
        assert_eq!(title("portcullis"), Some("Portcullis"));
        assert_eq!(title("trapped-chest"), Some("Trapped chest"));
        assert_eq!(title("cannon-tower"), Some("Tower"));
        assert_eq!([title("flowers"), title("pit")], [None, None]);
    }
}
