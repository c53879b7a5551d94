// The partly clear texels of sprites, each lit by itself. It follows shading.wgsl and quad.wgsl.

@group(0) @binding(5) var<uniform> canvas: Canvas;
@group(0) @binding(6) var atlas: texture_2d_array<u32>;

// As in render/scene.rs.
fn is_tile(tag: u32) -> bool {
    return tag != 0u && (tag & 3u) == 0u;
}

@fragment
fn translucent(quad: Quad) -> @location(0) vec4f {
    let pixel = vec2i(quad.position.xy);
    let words = texel_of(quad);
    let under = textureLoad(frame, pixel, 0).xy;
    var is_hidden = height(words) + quad.source.w < height_under(under);
    if is_tile(quad.tag) && is_tile(under.y >> 16u) {
        is_hidden = quad.tag < (under.y >> 16u);
    }
    if alpha(words) == 0u || alpha(words) == 255u || is_hidden {
        discard;
    }
    let texel = unpacked(placed(quad, words));
    var clarity = 1.0;
    if maps.fog_size.x > 0 {
        clarity = clarity_of(pixel, texel);
    }
    let colour = lit(pixel, texel, place_of(pixel, texel), is_on_floor(texel), clarity);
    return vignetted(quad.position, vec4f(colour, 1.0)) * (f32(alpha(words)) / 255.0);
}
