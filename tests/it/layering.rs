//! Modules use each other one way only, and the window's libraries stay in the window.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::places::repository;

/// Each may use only those before it. Unit tests may use any.
const ORDER: &[&str] = &[
    "file", "random", "words", "font", "grid", "catalog", "sketch", "path", "sight", "dungeon",
    "game", "check", "generate", "edit", "render", "format", "gpu", "app", "cli",
];
const WINDOW_MODULES: [&str; 2] = ["gpu", "app"];
const WINDOW_CRATES: [&str; 4] = ["ggez", "wgpu", "winit", "egui"];

/// What is wrong with `source`, which is the file at `path` under `src`.
fn faults(path: &str, source: &str) -> Vec<String> {
    let steps: Vec<&str> =
        path.trim_end_matches(".rs").split('/').filter(|&s| s != "mod").collect();
    let module = steps[0];
    let Some(rank) = ORDER.iter().position(|&name| name == module) else {
        return vec![format!("{path}: {module} has no place in the order of modules")];
    };
    let mut uses = Uses::default();
    uses.scan(source.parse().unwrap(), steps.len(), steps.contains(&"tests"));
    uses.modules.retain(|used| !ORDER[..=rank].contains(&used.as_str()));
    uses.window_crates.retain(|_| !WINDOW_MODULES.contains(&module));
    let forbidden = uses.modules.iter().chain(&uses.window_crates);
    forbidden.map(|used| format!("{path}: {module} may not use {used}")).collect()
}

#[derive(Default)]
struct Uses {
    modules: Vec<String>,
    window_crates: Vec<String>,
}

impl Uses {
    /// Reads code that is `depth` modules below the crate's root.
    fn scan(&mut self, code: TokenStream, depth: usize, is_test: bool) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let is = |index: usize, word: &str| matches!(&tokens[index], TokenTree::Ident(one) if one == word);
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(body) if index >= 2 && is(index - 2, "mod") => {
                    self.scan(body.stream(), depth + 1, is_test || is(index - 1, "tests"));
                }
                TokenTree::Group(group) => self.scan(group.stream(), depth, is_test),
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    if WINDOW_CRATES.iter().any(|&name| word.split('_').next() == Some(name)) {
                        self.window_crates.push(word);
                    } else if !is_test && (word == "crate" || word == "super") {
                        self.follow(&tokens[index..], depth);
                    }
                }
                _ => {}
            }
        }
    }

    /// Follows a path that starts `depth` modules down, and notes its first name if that is
    /// one at the root.
    fn follow(&mut self, path: &[TokenTree], depth: usize) {
        use TokenTree::{Group, Ident, Punct};
        match path {
            [Ident(step), Punct(colon), Punct(_), rest @ ..]
                if colon.as_char() == ':' && (step == "crate" || step == "super") =>
            {
                self.follow(rest, if step == "crate" { 0 } else { depth.saturating_sub(1) });
            }
            [Group(list), ..] if list.delimiter() == Delimiter::Brace => {
                let tokens: Vec<TokenTree> = list.stream().into_iter().collect();
                let paths = tokens.split(|token| matches!(token, Punct(p) if p.as_char() == ','));
                paths.for_each(|path| self.follow(path, depth));
            }
            [name, ..] if depth == 0 => self.modules.push(name.to_string()),
            _ => {}
        }
    }
}

fn faults_under(folder: &Path, found: &mut Vec<String>) -> usize {
    let mut files = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name =
            path.strip_prefix(repository("src")).unwrap().to_string_lossy().replace('\\', "/");
        if path.is_dir() {
            files += faults_under(&path, found);
        } else if name.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&name.as_str()) {
            found.extend(faults(&name, &fs::read_to_string(&path).unwrap()));
            files += 1;
        }
    }
    files
}

#[test]
fn each_module_uses_only_those_before_it() {
    let mut found = Vec::new();
    assert!(faults_under(&repository("src"), &mut found) > ORDER.len());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_way_of_reaching_a_later_module_is_caught() {
    for (path, source, fault) in [
        ("path/a.rs", "use crate::edit::Patch;", "use edit"),
        ("path/a.rs", "use crate::{grid::{Cell, Zone},\n render};", "use render"),
        ("path/a.rs", "fn f() { vec![crate::game::new()]; }", "use game"),
        ("path/a.rs", "use super::super::sight;", "use sight"),
        ("path/a.rs", "use super::{b, super::sight};", "use sight"),
        ("path/mod.rs", "use super::check;", "use check"),
        ("file.rs", "mod inner { use super::super::grid; }", "use grid"),
        ("path/a.rs", "use crate::*;", "use *"),
        ("render/a.rs", "fn f(_: wgpu::Device) {}", "use wgpu"),
        ("cli/tests.rs", "use egui_kittest::Harness;", "use egui_kittest"),
        ("extras.rs", "", "no place in the order"),
    ] {
        let found = faults(path, source);
        assert!(matches!(&found[..], [only] if only.contains(fault)), "{source}: {found:?}");
    }
}

#[test]
fn earlier_modules_comments_and_texts_are_let_be() {
    let source = r#"
        //! Unlike [`crate::render`], it needs no ggez.
        use crate::{grid, path::Route};
        use super::render;
        pub(crate) const TEXT: &str = "crate::app";
        pub(super) mod inner { use super::super::edit; }
        mod tests { use crate::dungeon; }
    "#;
    assert_eq!(faults("path/a.rs", source), [""; 0]);
    assert_eq!(faults("gpu/mod.rs", "use ggez::Context;"), [""; 0]);
}
