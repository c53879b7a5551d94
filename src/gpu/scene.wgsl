// Solids and decals. It follows quad.wgsl.

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var atlas: texture_2d_array<u32>;
@group(0) @binding(2) var frame: texture_2d<u32>;

// `Blend` in render/scene.rs.
const SHADOW = 0u;
const GROUND = 1u;
const OVER = 2u;
const GLOW = 3u;
const BEHIND = 4u;
// `FIGURE` there.
const FIGURE = 3u;
// Steps of height.
const UNIT = 32;

struct Solid {
    @location(0) texel: vec2u,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn solid(quad: Quad) -> Solid {
    let texel = texel_of(quad);
    if alpha(texel) < 255u {
        discard;
    }
    return Solid(placed(quad, texel), f32(min(height(texel) + quad.source.w, 32767) + 32768) / 65535.0);
}

@fragment
fn decal(quad: Quad) -> @location(0) vec4f {
    let texel = texel_of(quad);
    let colour = vec4f(bytes(texel.x) * quad.tint) / (255.0 * 255.0);
    let under = textureLoad(frame, vec2i(quad.position.xy), 0).xy;
    let in_front = height_under(under) - quad.source.w;
    let blend = quad.tag & 7u;
    var opacity = colour.a;
    let is_higher = ((under.y >> 26u) & canvas.slot_mask) > ((quad.tag >> 10u) & canvas.slot_mask);
    if is_higher && in_front > 2 * UNIT && (((under.x >> 28u) & 3u) == 0u || in_front > 64 * UNIT) {
        opacity *= select(select(1.0, 0.3, blend == OVER), 0.0, blend == GLOW);
    }
    if blend == SHADOW && (in_front < -2 * UNIT || in_front >= 3 * UNIT / 4) {
        opacity = 0.0;
    }
    if blend == GROUND && in_front > 2 * UNIT {
        opacity *= 0.3;
    }
    if blend == BEHIND {
        let is_hidden = in_front - height(texel) > 2 * UNIT && ((under.y >> 16u) & FIGURE) != FIGURE;
        opacity = select(0.0, f32(quad.tint.a) / 255.0, is_hidden && alpha(texel) >= 128u);
    }
    return vec4f(colour.rgb * opacity, select(opacity, 0.0, blend == GLOW));
}
