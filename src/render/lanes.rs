//! Maths on four pixels at once. Each `Vec4` has one value, or lane, for each of them.

use glam::{IVec2, Mat4, Vec4};

use super::picture::straight;

pub const LANES: usize = 4;
/// Red, green, blue and alpha. The first three are multiplied by the last.
pub type Colours = [Vec4; 4];

/// Unlike `array::from_fn`, it leaves no loop however little the build is optimised.
#[inline(always)]
pub fn each<T>(value: impl Fn(usize) -> T) -> [T; 4] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
pub fn lanes(value: impl Fn(usize) -> f32) -> Vec4 {
    Vec4::from_array(each(value))
}

#[inline]
pub fn columns(first: IVec2) -> Vec4 {
    Vec4::new(0.0, 1.0, 2.0, 3.0) + first.x as f32
}

/// `yes` where `flags` are above 0, and `no` elsewhere.
#[inline]
pub fn choose(flags: Vec4, yes: Vec4, no: Vec4) -> Vec4 {
    Vec4::select(flags.cmpgt(Vec4::ZERO), yes, no)
}

#[inline]
pub fn saturated(values: Vec4) -> Vec4 {
    values.clamp(Vec4::ZERO, Vec4::ONE)
}

/// A float this large has no fraction. Adding it leaves a whole number in the low bits.
const NO_FRACTION: f32 = (3 << 22) as f32;

#[inline]
pub fn rounded(values: Vec4) -> Vec4 {
    values + NO_FRACTION - NO_FRACTION
}

#[inline]
pub fn transposed([x, y, z, w]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(x, y, z, w).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

#[inline]
pub fn splat(colour: Vec4) -> Colours {
    each(|part| Vec4::splat(colour[part]))
}

#[inline]
pub fn mix(colours: &mut Colours, others: Colours, shares: Vec4) {
    *colours = each(|part| colours[part] + (others[part] - colours[part]) * shares);
}

#[inline]
pub fn to_pixels(colours: Colours) -> [[u8; 4]; LANES] {
    if colours[3] != Vec4::ONE {
        let colours = transposed(colours);
        return each(|lane| straight(colours[lane] * 255.0));
    }
    let bytes = |part: usize| rounded(saturated(colours[part]) * 255.0);
    let (low, high) = (bytes(0) + bytes(1) * 256.0 + NO_FRACTION, bytes(2) + NO_FRACTION);
    each(|lane| {
        (low[lane].to_bits() & 0xffff | high[lane].to_bits() << 16 | 0xff << 24).to_le_bytes()
    })
}
