//! The bot's whole quests, from setting up to the end.

use undercroft::game::play_out;
use undercroft::game::quest::data::Campaign;
use undercroft::game::quest::{Bot, Quest};
use undercroft::generate::{Difficulty, Recipe, Style};
use undercroft::grid::Size;

use crate::figures::{Figures, quickest};

pub fn games(figures: &mut Figures) {
    let recipe = Recipe::new(Style::Rooms, 1).for_quest(Difficulty::Normal);
    let generated = recipe.generate(Size::new(32, 32).unwrap()).unwrap();
    for map in Campaign::shipped().dungeons().unwrap().into_iter().chain([generated]) {
        let game = |seed| {
            quickest(3, || play_out(&mut Quest::new(&map, seed).unwrap(), &mut Bot::default()))
        };
        let slowest = (0..10).map(game).fold(0.0, f64::max);
        figures.at_most(
            &format!("the bot plays {}, slowest of 10 seeds", map.name()),
            slowest,
            100.0,
            "ms",
        );
    }
}
