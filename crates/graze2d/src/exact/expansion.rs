//! Exact sums and products of floats.
//!
//! After J. R. Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997).

/// The bits of any value here lie between 2⁻⁸⁹⁴ and 2⁷⁸⁰ (see the parent module), and each term of a compressed
/// expansion is at most an ulp of the next. So one has at most 1674 / 52 + 2 = 34 terms, and there is room to grow.
const CAPACITY: usize = 38;

/// A number held exactly as a sum of non-zero floats whose bits do not overlap, the smallest first.
#[derive(Clone)]
pub struct Expansion {
    terms: [f64; CAPACITY],
    len: usize,
}

impl Expansion {
    #[inline]
    pub fn sum_of(values: &[f64]) -> Self {
        let mut sum = Self { terms: [0.0; CAPACITY], len: 0 };
        values.iter().for_each(|&value| sum.add(value));
        sum
    }

    /// The sum of `sign * a * b` over the given products, where each sign is 1 or -1.
    #[inline]
    pub fn sum_of_products(products: &[(f64, &Self, &Self)]) -> Self {
        let mut sum = Self::sum_of(&[]);
        for &(sign, a, b) in products {
            sum.add_product(sign, a, b);
        }
        sum.compress();
        sum
    }

    /// The value of a compressed expansion, to within an ulp. The sign is exact.
    #[inline]
    pub fn estimate(&self) -> f64 {
        self.terms().last().copied().unwrap_or(0.0)
    }

    #[inline]
    fn terms(&self) -> &[f64] {
        &self.terms[..self.len]
    }

    fn add_product(&mut self, sign: f64, a: &Self, b: &Self) {
        for &left in a.terms() {
            for &right in b.terms() {
                let (product, error) = two_product(sign * left, right);
                self.add(error);
                self.add(product);
            }
        }
    }

    #[inline]
    fn add(&mut self, value: f64) {
        if value == 0.0 {
            return;
        }
        if self.len == CAPACITY {
            self.compress();
        }
        self.carry_upwards(value, 0..self.len);
    }

    /// Becomes the sum of `carry` and the terms in `range`.
    #[inline]
    fn carry_upwards(&mut self, mut carry: f64, range: core::ops::Range<usize>) {
        self.len = 0;
        for index in range {
            let error;
            (carry, error) = two_sum(carry, self.terms[index]);
            self.push(error);
        }
        self.push(carry);
    }

    #[inline]
    fn push(&mut self, term: f64) {
        self.terms[self.len] = term;
        self.len += usize::from(term != 0.0);
    }

    /// Merges terms from the top down and then from the bottom up, so that the largest one stands for the whole.
    fn compress(&mut self) {
        let Some(top) = self.len.checked_sub(1) else { return };
        let mut carry = self.terms[top];
        let mut bottom = top;
        for index in (0..top).rev() {
            let (sum, error) = two_sum(carry, self.terms[index]);
            carry = sum;
            if error != 0.0 {
                self.terms[bottom] = sum;
                carry = error;
                bottom -= 1;
            }
        }
        self.carry_upwards(carry, bottom + 1..top + 1);
    }
}

/// The rounded sum, and what rounding lost.
#[inline]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_share = sum - a;
    (sum, (a - (sum - b_share)) + (b - b_share))
}

/// The rounded product, and what rounding lost.
fn two_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    let (a_high, a_low) = split(a);
    let (b_high, b_low) = split(b);
    (product, a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low))
}

/// Two halves of 26 bits each, whose products are exact.
#[inline]
fn split(value: f64) -> (f64, f64) {
    const SPLITTER: f64 = ((1 << 27) + 1) as f64;
    let scaled = SPLITTER * value;
    let high = scaled - (scaled - value);
    (high, value - high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_terms_than_fit_still_cancel_exactly() {
        let powers: alloc::vec::Vec<f64> = (0..47).map(|k| libm::ldexp(1.0, 500 - 29 * (k * 20 % 47))).collect();
        let mut sum = Expansion::sum_of(&powers);
        let tiny = libm::ldexp(3.0, -890);
        sum.add(tiny);
        powers.iter().for_each(|&power| sum.add(-power));
        sum.compress();
        assert_eq!(sum.terms(), [tiny]);
    }
}
