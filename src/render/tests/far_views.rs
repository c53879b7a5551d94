//! Views at a half and a quarter of full size, which are drawn from reduced sprites.

use glam::{IVec2, U8Vec4, UVec2, Vec4};

use super::*;
use crate::render::art::{BakedSprite, Filter, Reduction, Texel};
use crate::render::projection::Bounds;

fn camera_at(view: View, zoom: f32) -> Camera {
    let mut camera = camera_on(Cell::new(9, 8), view, 0);
    camera.set_viewport((256.0 * zoom) as u32, (192.0 * zoom) as u32);
    camera.set_zoom(zoom);
    camera
}

/// The mean colour of each of 32×24 squares.
fn means(picture: &Picture) -> Vec<Vec4> {
    let side = picture.width() as i32 / 32;
    let colour = |at: IVec2| U8Vec4::from(picture.pixel(at.x as u32, at.y as u32).unwrap());
    let mean = |square: IVec2| {
        let pixels = Bounds::sized(IVec2::splat(side)).shifted(square * side).pixels();
        pixels.map(|at| colour(at).as_vec4()).sum::<Vec4>() / (side * side) as f32
    };
    Bounds::sized(IVec2::new(32, 24)).pixels().map(mean).collect()
}

#[test]
fn a_far_view_has_the_colours_of_the_near_one_in_the_same_places() {
    let (dungeon, mut renderer) = (shipped()[0].dungeon(), Renderer::new());
    for view in [View::Isometric, View::TopDown] {
        let [near, half, quarter] = [1.0, 0.5, 0.25].map(|zoom| {
            means(&renderer.scene(&Stage::new(&dungeon), &camera_at(view, zoom)).to_picture())
        });
        for (far, most) in [(half, 5.0), (quarter, 10.0)] {
            let errors = near.iter().zip(&far).map(|(a, b)| (a - b).abs().max_element());
            let error = errors.sum::<f32>() / near.len() as f32;
            assert!(error < most, "{error} in {view:?}");
        }
    }
}

#[test]
fn panning_at_half_size_moves_the_picture_and_changes_nothing_in_it() {
    let (dungeon, mut renderer) = (shipped()[0].dungeon(), Renderer::new());
    let stage = Stage::new(&dungeon).styled(Style { grid: true, ..Style::default() });
    let mut camera = camera_at(View::Isometric, 0.5);
    let before = renderer.scene(&stage, &camera).to_picture();
    camera.pan([-3.0, -2.0]);
    let after = renderer.scene(&stage, &camera).to_picture();
    for UVec2 { x, y } in Bounds::sized(IVec2::new(125, 94)).pixels().map(|it| it.as_uvec2()) {
        assert_eq!(after.pixel(x, y), before.pixel(x + 3, y + 2), "({x}, {y})");
    }
}

#[test]
fn a_figure_keeps_its_pixels_as_it_moves_at_half_size() {
    let (void, mut renderer) = (Dungeon::new(sketch(&["   "; 3])), Renderer::new());
    let mut camera = camera_on(Cell::new(0, 0), View::Isometric, 0);
    camera.set_zoom(0.5);
    let pictures = [0.0, 1.0, 2.0, 3.0].map(|units| {
        let mut stage = Stage::new(&void).styled(Style::isolated(Cutaway::None, false));
        let at = Point { x: 0.5 + units / 32.0, y: 0.5, z: 0.0 };
        stage.add_figure(Figure::new(kind("knight"), at, Direction::South));
        renderer.scene(&stage, &camera).to_picture().trimmed()
    });
    assert!(pictures[0].width() < 40 && pictures.iter().all(|it| *it == pictures[0]));
}

#[test]
fn a_square_of_a_sprite_becomes_its_first_texel_or_their_mean() {
    let texel = |red: u8, material| Texel { rgb: [red, 0, 0], material, ..Texel::default() };
    // Three squares from x = -1, of which the sprite has a half, all, and three quarters.
    let rows = [[10, 20, 40, 0, 90], [30, 60, 80, 60, 30]];
    let texels = rows.as_flattened().iter().map(|&red| texel(red, if red > 0 { 4 } else { 0 }));
    let bounds = Bounds::sized(IVec2::new(5, 2));
    let sprite = BakedSprite { bounds, texels: texels.collect(), blends: false };
    let reduced = |filter| {
        let small = sprite.reduced(Reduction { stride: 2, phase: [1, 0].into(), filter });
        (small.bounds.min.x, small.texels)
    };
    assert_eq!(reduced(Filter::Nearest), (1, vec![texel(20, 4)]));
    assert_eq!(reduced(Filter::Solid), (1, vec![texel(50, 4), texel(60, 4)]));
    assert_eq!(reduced(Filter::Decal), (0, vec![texel(20, 2), texel(50, 4), texel(60, 3)]));
}
