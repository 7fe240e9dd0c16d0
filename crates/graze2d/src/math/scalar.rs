//! Rounding and comparing single numbers, with the same bits on every target.

/// Unlike `min`, defined for zeros of opposite sign.
#[inline]
pub fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// Unlike `max`, defined for zeros of opposite sign.
#[inline]
pub fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline]
pub fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}

/// Replaces an overflow by the largest finite number.
#[inline]
pub fn saturate(value: f32) -> f32 {
    lesser(greater(value, f32::MIN), f32::MAX)
}

/// The nearest finite f32. Zero comes out positive.
#[inline]
pub fn round(value: f64) -> f32 {
    saturate(value as f32) + 0.0
}

/// The least f32 that is at least `value`, saturating.
#[inline]
pub fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    saturate(step_up_if(f64::from(nearest) < value, nearest)) + 0.0
}

/// `next_up` without a branch, for any number but -0 and infinity.
#[inline]
fn step_up_if(condition: bool, value: f32) -> f32 {
    let towards_infinity = (value.to_bits().cast_signed() >> 31) | 1;
    f32::from_bits(value.to_bits().wrapping_add_signed(towards_infinity * i32::from(condition)))
}

/// `next_down` without a branch, for a positive number.
#[inline]
pub fn step_down_if(condition: bool, value: f32) -> f32 {
    f32::from_bits(value.to_bits() - u32::from(condition))
}

/// The greatest f32 that is at most `value`, saturating.
#[inline]
pub fn round_down(value: f64) -> f32 {
    0.0 - round_up(-value)
}

/// The bits of an f64 that an f32 has no room for.
const EXTRA_BITS: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;

/// Whether a number of f32's precision is within so many f64 steps.
#[inline]
pub fn is_near_f32(value: f64, steps: u64) -> bool {
    value.to_bits().wrapping_add(steps) & EXTRA_BITS <= 2 * steps
}

/// For a value in the range of normal f32 numbers.
#[inline]
pub fn round_towards_zero(value: f64) -> f32 {
    f64::from_bits(value.to_bits() & !EXTRA_BITS) as f32
}

/// The least f32 that is at least the exact `a + b`, saturating.
#[inline]
pub fn add_up(a: f32, b: f32) -> f32 {
    let sum = a + b;
    // Taking the larger term off the sum is exact, and taking the smaller off errs the same way or not at all.
    let short = (sum - a < b) | (sum - b < a);
    saturate(step_up_if(short, sum))
}

/// The greatest f32 that is at most the exact `a + b`, saturating.
#[inline]
pub fn add_down(a: f32, b: f32) -> f32 {
    0.0 - add_up(-a, -b)
}

/// The spacing of f32 values of this magnitude.
pub fn ulp(magnitude: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    let power_of_two = f64::from_bits(magnitude.to_bits() & EXPONENT_BITS);
    greater(power_of_two, f64::from(f32::MIN_POSITIVE)) * f64::from(f32::EPSILON)
}

/// A whole number that sorts as the number does, for any but NaN.
#[inline]
pub fn sort_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// Puts a zero before each of 24 bits.
pub fn spread_bits(bits: u32) -> u64 {
    static BYTES: [u16; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits / 2] << 2 | bits as u16 & 1;
            bits += 1;
        }
        table
    };
    let byte = |shift: u32| u64::from(BYTES[(bits >> shift) as usize % 256]) << (2 * shift);
    byte(16) | byte(8) | byte(0)
}

/// The least positive f32.
pub const TINIEST: f32 = f32::from_bits(1);
