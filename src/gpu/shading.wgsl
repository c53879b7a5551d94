// The light of one pixel. render/shader.rs does the same and gives the reasons.

struct Shading {
    to_ground: vec4f,
    first_ground: vec2f,
    slope: vec2f,
    left_normal: vec2f,
    right_normal: vec2f,
    ambient: vec3f,
    gain: f32,
    canvas_size: vec2f,
    map_size: vec2f,
    grid_width: f32,
    relief: f32,
    vignette: f32,
    backdrop_alpha: f32,
    jump: f32,
    parity: i32,
    slot_mask: u32,
    lowest: f32,
    in_hand: i32,
    plane: f32,
    dimmed: f32,
    line_strength: f32,
}

struct Maps {
    fog_origin: vec2i,
    fog_size: vec2i,
    light_scale: f32,
}

@group(0) @binding(0) var<uniform> shading: Shading;
@group(0) @binding(1) var<uniform> maps: Maps;
@group(0) @binding(2) var frame: texture_2d<u32>;
@group(0) @binding(3) var light_map: texture_2d_array<u32>;
@group(0) @binding(4) var fog: texture_2d_array<f32>;

const BACKDROP = vec3f(0.055, 0.059, 0.114);
const OUTLINE = vec3f(0.071, 0.055, 0.118);
const BAND = 0.15;
const UNSHADED_MOST = 1.15;
const FULL_LIGHT = 4.0;
const CELL = 32.0;
const STOREY_HEIGHT = 48.0;

const EMPTY = 0u;
const GROUND = 1u;
const WALL = 2u;
const SCENERY = 3u;
const PROP = 4u;
const FIGURE = 5u;
const WATER = 6u;

const TOP = 0u;
const LEFT = 1u;
const RIGHT = 2u;
const GLOWING = 3u;

struct Texel {
    rgb: vec3f,
    kind: u32,
    face: u32,
    z: f32,
    owner: u32,
    is_outlined: bool,
    is_shaded: bool,
    is_oblique: bool,
}

fn texel_at(pixel: vec2i) -> Texel {
    return unpacked(textureLoad(frame, max(pixel, vec2i(0)), 0).xy);
}

fn unpacked(words: vec2u) -> Texel {
    let rgb = vec3f((vec3u(words.x) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
    let z = f32(bitcast<i32>(words.y << 16u) >> 16u) / 32.0;
    let material = words.x >> 24u;
    return Texel(rgb, material & 7u, (material >> 4u) & 3u, z, words.y >> 16u, (material & 8u) == 0u, (material & 64u) == 0u, material >= 128u);
}

fn slot_of(texel: Texel) -> i32 {
    return i32((texel.owner >> 10u) & shading.slot_mask);
}

fn place_of(pixel: vec2i, texel: Texel) -> vec2f {
    return place_at(pixel, texel.z);
}

fn place_at(pixel: vec2i, z: f32) -> vec2f {
    let ground = mat2x2f(shading.to_ground.xy, shading.to_ground.zw) * vec2f(pixel) + shading.first_ground;
    return ground + shading.slope * z;
}

fn is_on_floor(texel: Texel) -> bool {
    return (texel.kind == GROUND || texel.kind == WATER) && texel.face == TOP;
}

// Adds the grid to the `colour` of a pixel that has `texel`.
fn gridded(pixel: vec2i, texel: Texel, colour: vec4f) -> vec4f {
    let is_under = texel.kind == EMPTY || (slot_of(texel) < shading.in_hand && texel.z <= shading.plane);
    let at = place_at(pixel, select(texel.z, shading.plane, is_under));
    let on_map = min(at.x, at.y) >= 0.0 && all(at < shading.map_size + shading.grid_width);
    let within = at % CELL;
    let shows = on_map && (is_on_floor(texel) || is_under) && min(within.x, within.y) < shading.grid_width;
    return mix(colour, vec4f(0.7, 0.75, 1.0, 1.0), f32(shows) * select(0.2, 0.09, is_under) * shading.line_strength);
}

fn shade(position: vec4f, texel: Texel, clarity: f32) -> vec4f {
    let pixel = vec2i(position.xy);
    var colour = vec4f(BACKDROP, 1.0) * shading.backdrop_alpha;
    if texel.kind != EMPTY {
        colour = vec4f(lit(pixel, texel, place_of(pixel, texel), is_on_floor(texel), clarity), 1.0);
    }
    colour = gridded(pixel, texel, colour);
    let darker = max(
        max(outline(texel, texel_at(pixel + vec2i(1, 0))), outline(texel, texel_at(pixel - vec2i(1, 0)))),
        max(outline(texel, texel_at(pixel + vec2i(0, 1))), outline(texel, texel_at(pixel - vec2i(0, 1)))),
    );
    return vignetted(position, mix(colour, vec4f(OUTLINE, 1.0), darker * shading.line_strength));
}

fn vignetted(position: vec4f, colour: vec4f) -> vec4f {
    let from_middle = position.xy / shading.canvas_size * 2.0 - 1.0;
    let in_corner = saturate((dot(from_middle, from_middle) - 0.45) / 1.2);
    return mix(colour, vec4f(BACKDROP, 1.0) * colour.a, in_corner * shading.vignette);
}

fn clarity_of(pixel: vec2i, texel: Texel) -> f32 {
    let at = place_of(pixel, texel);
    let reach = select(7.0, 0.0, is_on_floor(texel));
    let across = vec2f(reach, -reach);
    let slot = slot_of(texel);
    return max(max(fog_at(at + reach, slot), fog_at(at - reach, slot)), max(fog_at(at + across, slot), fog_at(at - across, slot)));
}

fn fog_at(at: vec2f, slot: i32) -> f32 {
    let cell = vec2i(floor(at / CELL)) - maps.fog_origin;
    if any(cell < vec2i(0)) || any(cell >= maps.fog_size) {
        return 0.0;
    }
    let corners = textureLoad(fog, cell, slot, 0);
    let within = fract(at / CELL);
    return mix(mix(corners.x, corners.y, within.x), mix(corners.z, corners.w, within.x), within.y);
}

// The colour and the source of a `LightTexel`, from 0 to 255.
fn light_texel(at: vec2i, slot: i32) -> mat2x4f {
    let words = textureLoad(light_map, at, slot, 0);
    let shifts = vec4u(0u, 8u, 16u, 24u);
    return mat2x4f(vec4f(vec4i((words.xxxx >> shifts) & vec4u(255u))), vec4f(vec4i((words.yyyy >> shifts) & vec4u(255u))));
}

// Samplers may blend in 8 bits, which would move the edges of the bands of light.
fn light_at(at: vec2f, slot: i32) -> mat2x4f {
    let wrap = vec2i(textureDimensions(light_map)) - 1;
    let first = vec2i(floor(at - 0.5)) & wrap;
    let next = (first + 1) & wrap;
    let share = fract(at - 0.5);
    let north = light_texel(first, slot) * (1.0 - share.x) + light_texel(vec2i(next.x, first.y), slot) * share.x;
    let south = light_texel(vec2i(first.x, next.y), slot) * (1.0 - share.x) + light_texel(next, slot) * share.x;
    return north * (1.0 - share.y) + south * share.y;
}

fn brightest(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

fn lit(pixel: vec2i, texel: Texel, at: vec2f, is_floor: bool, clarity: f32) -> vec3f {
    let in_view = saturate(clarity * 2.0 - 1.0);
    let slot = slot_of(texel);
    let above_storey = texel.z - shading.lowest - f32(slot) * STOREY_HEIGHT;
    var colour = texel.rgb;

    if texel.face != GLOWING {
        var normal = vec3f(0.0, 0.0, 1.0);
        if texel.face != TOP {
            let own = select(shading.right_normal, shading.left_normal, texel.face == LEFT);
            let other = shading.left_normal + shading.right_normal - own;
            normal = vec3f(select(own, own * 0.866 + other * 0.5, texel.is_oblique), 0.0);
        }
        let spot = (at + normal.xy * 3.0) * maps.light_scale;
        let sampled = light_at(spot, slot);
        let glow = sampled[0] / 255.0;
        let source = sampled[1];
        let plan = source.xy - 128.0;
        let to_light = vec3f(plan, (source.z - source.w) * 2.0 - above_storey);
        let away = max(length(to_light), 1.0);
        var light = glow.rgb * FULL_LIGHT * saturate(1.0 - (away - length(plan)) / 86.0);

        let brightness = max(brightest(light), 1e-4);
        let dither = select(0.0, f32((pixel.x + pixel.y + shading.parity) & 1) * 0.24 - 0.12, is_floor);
        light *= select(1.0, floor(brightness / BAND + 0.5 + dither) * BAND / brightness, texel.is_shaded);
        let facing = clamp(0.55 + 0.585 * dot(normal, to_light) / away, 0.15, 1.0);
        light *= shading.gain * (0.45 + 0.55 * in_view) * select(facing, 0.5, texel.kind == WALL && texel.face == TOP);

        let least = select(select(0.0, 0.7, texel.kind >= PROP), 0.95, texel.kind == FIGURE);
        let most = select(UNSHADED_MOST, select(1.7, 1.3, texel.kind >= PROP), texel.is_shaded);
        light += select(min(shading.ambient, vec3f(1.0)), shading.ambient, texel.is_shaded);
        light *= min(most / brightest(light), 1.0);
        light += max(least * in_view - dot(light, vec3f(0.35, 0.5, 0.15)), 0.0);
        if is_floor && texel.is_shaded {
            light *= glow.a * (1.0 + shading.relief * clamp(above_storey, -12.0, 60.0));
        }
        colour *= light;
        let over = max(colour - 0.8, vec3f(0.0));
        colour = select(min(colour, vec3f(1.0)), colour - over + over / (1.0 + over * 5.0), texel.is_shaded);
    }
    let kept = select(1.0, shading.dimmed, slot < shading.in_hand);
    return mix(BACKDROP, colour, kept * min(clarity * 2.0, 1.0) * (0.7 + 0.3 * in_view));
}

fn outline(texel: Texel, other: Texel) -> f32 {
    let nearer = select(other.z - texel.z, 1e9, texel.kind == EMPTY);
    let is_apart = other.owner != texel.owner || texel.kind == EMPTY;
    if other.kind == EMPTY || !other.is_outlined || other.face == GLOWING || texel.face == GLOWING {
        return 0.0;
    } else if other.kind == FIGURE && is_apart && nearer > 0.0 {
        return 0.88;
    } else if other.kind == PROP && is_apart && nearer > 0.6 {
        return 0.65;
    } else if (other.kind == WALL || other.kind == SCENERY) && is_apart && nearer > 1.5 {
        return 0.5;
    }
    return select(0.0, 0.3, nearer > shading.jump && texel.kind != EMPTY);
}
