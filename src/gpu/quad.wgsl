// Reading sprites. A texel is two words, laid out as `Texel` in render/art/sprite.rs. What follows
// this file binds `canvas` and `atlas`.

struct Canvas {
    size: vec2i,
    // As in `StoreySlots` in render/scene.rs.
    slot_mask: u32,
    unused: u32,
}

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
    // WebGL2 has no `select` between vectors of integers by a vector of conditions.
    let pixel = covers.xy + (covers.zw - covers.xy) * vec2i(vec2(index & 1u, index >> 1u));
    let clip = (vec2f(pixel) / vec2f(canvas.size) * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Quad(vec4f(clip, 0.0, 1.0), source, tag, tint);
}

fn texel_of(quad: Quad) -> vec2u {
    return textureLoad(atlas, quad.source.xy + vec2i(quad.position.xy), quad.source.z, 0).xy;
}

fn bytes(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

fn height(texel: vec2u) -> i32 {
    return bitcast<i32>(texel.y << 16u) >> 16u;
}

fn alpha(texel: vec2u) -> u32 {
    return select(255u - (texel.y >> 16u), 0u, texel.x >> 24u == 0u);
}

// The texel as a frame holds it: tinted, raised, and with its owner.
fn placed(quad: Quad, texel: vec2u) -> vec2u {
    let colour = bytes(texel.x);
    let rgb = (colour.rgb * (255u - quad.tint.a) + quad.tint.rgb * quad.tint.a) / 255u;
    let z = min(height(texel) + quad.source.w, 32767);
    return vec2u(rgb.r | (rgb.g << 8u) | (rgb.b << 16u) | (colour.a << 24u), (u32(z) & 0xffffu) | (quad.tag << 16u));
}

// The height of what a frame holds.
fn height_under(under: vec2u) -> i32 {
    return select(height(under), -32768, under.x >> 24u == 0u);
}
