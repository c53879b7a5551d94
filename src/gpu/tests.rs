//! Holds the GPU back end to the CPU one.

use glam::UVec2;

use super::texture::Texture;
use super::*;
use crate::dungeon::shipped;
use crate::grid::{Cell, Colour, Direction, Zone};
use crate::render::{Camera, Figure, Mark, Point, Renderer, Stage, Style, View};
use crate::sight::{Discovery, field_of_view};
use crate::sketch::kind;

/// A multiple of 64 wide, as copying a texture to a buffer needs.
const SIZE: UVec2 = UVec2::new(448, 448);
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

fn painter() -> WgpuPainter {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter =
        pollster::block_on(instance.request_adapter(&Default::default())).expect("a GPU driver");
    let limits = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&limits)).unwrap();
    WgpuPainter::new(&device, &queue, FORMAT)
}

fn paint(painter: &mut WgpuPainter, scene: &Scene) -> Vec<u8> {
    let (frame, device) = (Texture::target(&painter.gpu, FORMAT, SIZE), painter.gpu.device.clone());
    let mut encoder = device.create_command_encoder(&Default::default());
    painter.draw(&mut encoder, scene, &frame.view, [0, 0]);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(SIZE.element_product()) * 4,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE.x * 4), ..Default::default() };
    let extent = wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(frame.view.texture().as_image_copy(), destination, extent);
    painter.gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    buffer.get_mapped_range(..).to_vec()
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_gpu_draws_what_the_cpu_does() {
    let (dungeon, hall) = (shipped()[0].dungeon(), Cell::new(9, 10));
    let mut discovery = Discovery::new(dungeon.grid().size());
    discovery.look(dungeon.grid().size().area().cells().filter(|cell| cell.y > 8));
    discovery.look(field_of_view(dungeon.grid(), hall, 4));

    let mut style = Style::default();
    (style.grid, style.vignette, style.markers) = (true, true, true);
    let mut busy = Stage::new(&dungeon).styled(style).discovered(&discovery).at_time(1.0);
    let mut hero = Figure::new(kind("knight"), Point { x: 9.3, y: 10.5, z: 0.0 }, Direction::East);
    hero.tint = Some((Colour::from_hex(0xff0000), 0.5));
    busy.add_light(hero.at, *kind("torch").light().unwrap());
    for x in 0..12 {
        let at = Point { x: 4.5 + x as f32, y: 9.1 + 0.4 * x as f32, z: 0.0 };
        busy.add_figure(Figure { at, shows_through: true, ..hero.clone() });
    }
    busy.add_figure(hero);
    let glow = Mark::Glow(Point::above(hall, 9.0), 30);
    for mark in [Mark::Pin(hall, 12), Mark::Fill(hall.offset(-1, 0)), glow] {
        busy.add_mark(mark, Colour::from_hex(0x50d0ff));
    }

    let (mut painter, mut renderer) = (painter(), Renderer::new());
    let views = [
        (View::Isometric, 0, 1.0),
        (View::Isometric, 1, 1.5),
        (View::Isometric, 2, 0.3),
        (View::Isometric, 0, 0.5),
        (View::TopDown, 1, 0.25),
        (View::TopDown, 3, 2.0),
        (View::Isometric, 3, 0.1),
    ];
    for (view, turns, zoom) in views {
        for stage in [&Stage::new(&dungeon), &busy] {
            let mut camera = Camera::new(SIZE.x, SIZE.y);
            camera.set_view(view);
            camera.turn(turns);
            camera.set_zoom(zoom);
            camera.look_at(Point::above(hall, 0.0));
            assert_same(&mut painter, &renderer.scene(stage, &camera), &camera);
        }
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_gpu_draws_storeys_as_the_cpu_does() {
    let (dungeon, hero) = (crate::render::tests::storeys::inn(), Cell::new(4, 2));
    let mut discovery = Discovery::new(dungeon.grid().size());
    discovery.look(dungeon.grid().area().cells().filter(|cell| cell.x + cell.level < 9));
    discovery.look(field_of_view(dungeon.grid(), hero, 5));
    let mut style = Style::default();
    (style.grid, style.markers) = (true, true);
    let mut whole = Stage::new(&dungeon).styled(style);
    for cell in (-1..=2).map(|level| Cell::new(5 + level, 4).on(level)).chain([hero]) {
        let feet = Point::on_floor(dungeon.grid(), cell);
        let figure = Figure::new(kind("knight"), feet, Direction::East);
        whole.add_figure(Figure { shows_through: true, ..figure });
        whole.add_light(feet, *kind("torch").light().unwrap());
        for mark in [Mark::Pin(cell, 3), Mark::Fill(cell.offset(0, 1)), Mark::Glow(feet, 30)] {
            whole.add_mark(mark, Colour::from_hex(0x50d0ff));
        }
    }
    let stages = [
        whole.clone().up_to(-1),
        whole.clone().up_to(1),
        whole.clone().discovered(&discovery).revealing(hero),
        whole.clone().discovered(&discovery),
        whole,
    ];
    let (mut painter, mut renderer) = (painter(), Renderer::new());
    for (view, turns, zoom) in
        [(View::Isometric, 0, 1.0), (View::Isometric, 3, 0.4), (View::TopDown, 1, 1.0)]
    {
        let mut camera = Camera::new(SIZE.x, SIZE.y);
        camera.set_view(view);
        camera.turn(turns);
        camera.set_zoom(zoom);
        camera.look_at(Point::above(Cell::new(6, 5), 40.0));
        for stage in &stages {
            assert_same(&mut painter, &renderer.scene(stage, &camera), &camera);
        }
    }
}

fn assert_same(painter: &mut WgpuPainter, scene: &Scene, camera: &Camera) {
    let (gpu, cpu) = (paint(painter, scene), scene.to_picture());
    // Rounding puts a few pixels in the next band of light.
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3);
    let differing = gpu.chunks(4).zip(cpu.rgba().chunks(4)).filter(differs).count();
    assert!(differing * 1000 < gpu.len() / 4, "{differing} pixels differ with {camera:?}");
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_gpu_draws_tiled_maps_and_the_figures_on_them_as_the_cpu_does() {
    let (mut painter, mut renderer) = (painter(), Renderer::new());
    for case in ["everything", "soft-shadow", "layer-offset-height", "layer-order"] {
        let dungeon = crate::format::testing::tiled(case);
        let mut stage = Stage::new(&dungeon);
        for at in [Cell::new(0, 0), Cell::new(2, 2)].map(|cell| Point::above(cell, 0.0)) {
            stage.add_figure(Figure::new(kind("knight"), at, Direction::East));
        }
        for (view, turns, zoom) in
            [(View::Isometric, 0, 1.0), (View::Isometric, 1, 0.4), (View::TopDown, 0, 2.0)]
        {
            let mut camera = Camera::new(SIZE.x, SIZE.y);
            camera.set_view(view);
            camera.turn(turns);
            camera.set_zoom(zoom);
            camera.look_at(Point::above(Cell::new(2, 1), 0.0));
            assert_same(&mut painter, &renderer.scene(&stage, &camera), &camera);
        }
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_gpu_draws_pictures_pixel_for_pixel_with_their_transparency_at_any_cell_size() {
    let mut painter = painter();
    crate::render::tests::own_art::assert_pictures_intact(SIZE.into(), |it| {
        paint(&mut painter, it)
    });
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_frame_that_keeps_parts_of_the_last_is_the_same_as_one_drawn_whole() {
    let (mut dungeon, hall) = (shipped()[0].dungeon(), Cell::new(9, 10));
    let (mut kept, mut fresh, mut renderer) = (painter(), painter(), Renderer::new());
    let mut random = crate::random::Random::new(3);
    let (mut camera, mut style) = (Camera::new(SIZE.x, SIZE.y), Style::default());
    let mut discovery = Discovery::new(dungeon.grid().size());
    let mut lamp = Point::above(hall, 0.0);
    camera.look_at(lamp);
    for step in 0..48 {
        camera.set_zoom([0.5, 1.0, 0.7][step / 16]);
        (style.grid, style.vignette) = (step % 16 > 3, (32..40).contains(&step));
        let cell = hall.offset(random.range(-4..=4), random.range(-4..=4));
        match step % 4 {
            0 => lamp = Point::above(cell, 0.0),
            1 => camera.pan([random.range(-40..=40) as f32, random.range(-40..=40) as f32]),
            2 => _ = dungeon.grid_mut().place(cell, Zone::Center, kind("pillar")),
            _ => discovery.look(field_of_view(dungeon.grid(), cell, 5)),
        }
        let mut stage = Stage::new(&dungeon).styled(style).at_time(step as f32 / 10.0);
        stage.add_light(lamp, *kind("torch").light().unwrap());
        stage.add_mark(Mark::Pin(cell, 3), Colour::from_hex(0x50d0ff));
        let stage = if step >= 40 { stage.discovered(&discovery) } else { stage };
        let scene = renderer.scene(&stage, &camera);
        fresh.world.last = None;
        let [kept, fresh] = [&mut kept, &mut fresh].map(|painter| paint(painter, &scene));
        let differing = kept.chunks(4).zip(fresh.chunks(4)).filter(|(a, b)| a != b).count();
        assert_eq!(differing, 0, "step {step}");
    }
    let scene = renderer.scene(&Stage::new(&dungeon), &camera);
    let [_, redrawn] = [(); 2].map(|()| {
        paint(&mut kept, &scene);
        kept.world.last.as_ref().unwrap().rectangles(damage::State::Occupied)
    });
    assert_eq!(redrawn, []);
}
