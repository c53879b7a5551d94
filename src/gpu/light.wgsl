// Lights each pixel of the frame once. It follows shading.wgsl.

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

// A software driver runs both sides of every branch, so fog has a pipeline of its own.
@fragment
fn clear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shade(position, texel_at(vec2i(position.xy)), 1.0);
}

@fragment
fn fogged(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = texel_at(vec2i(position.xy));
    return shade(position, texel, clarity_of(vec2i(position.xy), texel));
}

// Where no sprite is.
@fragment
fn empty(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let backdrop = vec4f(BACKDROP, 1.0) * shading.backdrop_alpha;
    return vignetted(position, gridded(vec2i(position.xy), unpacked(vec2u(0u)), backdrop));
}
