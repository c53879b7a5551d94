// Enlarged pixels stay square, and blend only at their edges.

struct Scaling {
    matrix: vec4f,
    shift: vec2f,
    sharpness: f32,
    decodes: f32,
    backdrop: vec4f,
}

@group(0) @binding(0) var<uniform> scaling: Scaling;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var blending: sampler;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

fn for_target(colour: vec4f) -> vec4f {
    let linear = select(pow((colour.rgb + 0.055) / 1.055, vec3f(2.4)), colour.rgb / 12.92, colour.rgb < vec3f(0.04045));
    return vec4f(mix(colour.rgb, linear, scaling.decodes), colour.a);
}

// For an opaque source whose pixels each cover whole pixels.
@fragment
fn repeated(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = scaling.matrix.xw * position.xy + scaling.shift;
    return for_target(vec4f(textureLoad(source, vec2i(at), 0).rgb, 1.0));
}

@fragment
fn scaled(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    let at = mat2x2f(scaling.matrix.xy, scaling.matrix.zw) * position.xy + scaling.shift - 0.5;
    let sharp = floor(at) + 0.5 + saturate((fract(at) - 0.5) * scaling.sharpness + 0.5);
    let inside = saturate(min(sharp, size - sharp) + 0.5);
    var colour = textureSampleLevel(source, blending, sharp / size, 0.0) * inside.x * inside.y;
    colour += scaling.backdrop * (1.0 - colour.a);
    return for_target(colour);
}
