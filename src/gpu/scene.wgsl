// Sprites. A texel is two words, laid out as `Texel` in render/art/sprite.rs.

struct Canvas {
    size: vec2i,
    stride: i32,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var atlas: texture_2d_array<u32>;
@group(0) @binding(2) var frame: texture_2d<u32>;

// `Blend` in render/scene.rs.
const SHADOW = 0u;
const GROUND = 1u;
const GLOW = 3u;
const BEHIND = 4u;
// `FIGURE` there.
const FIGURE = 3u;

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) source: vec4i,
    @location(1) @interpolate(flat) tag: u32,
    @location(2) @interpolate(flat) tint: vec4u,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) covers: vec4i,
    @location(1) source: vec4i,
    @location(2) tag: u32,
    @location(3) tint: vec4u,
) -> Quad {
    let pixel = select(covers.xy, covers.zw, vec2((index & 1u) > 0u, index > 1u));
    let clip = (vec2f(pixel) / vec2f(canvas.size) * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Quad(vec4f(clip, 0.0, 1.0), source, tag, tint);
}

fn texel_of(quad: Quad) -> vec2u {
    return textureLoad(atlas, quad.source.xy + vec2i(quad.position.xy) * canvas.stride, quad.source.z, 0).xy;
}

fn bytes(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

fn height(texel: vec2u) -> i32 {
    return bitcast<i32>(texel.y << 16u) >> 16u;
}

struct Solid {
    @location(0) texel: vec2u,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn solid(quad: Quad) -> Solid {
    let texel = texel_of(quad);
    let colour = bytes(texel.x);
    if colour.a == 0u {
        discard;
    }
    let rgb = (colour.rgb * (255u - quad.tint.a) + quad.tint.rgb * quad.tint.a) / 255u;
    let z = height(texel) + quad.source.w;
    let first = rgb.r | (rgb.g << 8u) | (rgb.b << 16u) | (colour.a << 24u);
    return Solid(vec2u(first, (u32(z) & 0xffffu) | (quad.tag << 16u)), f32(z + 32768) / 65535.0);
}

@fragment
fn decal(quad: Quad) -> @location(0) vec4f {
    let texel = texel_of(quad);
    let colour = vec4f(bytes(texel.x) * quad.tint) / (255.0 * 255.0);
    let under = textureLoad(frame, vec2i(quad.position.xy), 0).xy;
    let in_front = select(height(under), -32768, under.x >> 24u == 0u) - quad.source.w;
    var opacity = colour.a;
    if quad.tag == SHADOW && (in_front < -8 || in_front > 2) {
        opacity = 0.0;
    }
    if quad.tag == GROUND && in_front > 8 {
        opacity *= 0.3;
    }
    if quad.tag == BEHIND {
        let is_hidden = in_front - height(texel) > 8 && ((under.y >> 16u) & FIGURE) != FIGURE;
        opacity = select(0.0, f32(quad.tint.a) / 255.0, is_hidden && colour.a > 0.0);
    }
    return vec4f(colour.rgb * opacity, select(opacity, 0.0, quad.tag == GLOW));
}
