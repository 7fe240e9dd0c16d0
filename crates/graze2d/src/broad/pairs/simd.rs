//! How the pair finder's kernels reach the CPU.

/// The switch that `fearless_simd` has for leaving out AVX2 holds here too.
#[cfg(target_feature = "sse2")]
#[allow(unexpected_cfgs)]
pub const AVX2_ALLOWED: bool = !cfg!(disable_dispatch_avx2);

/// Like `fearless_simd::dispatch!`, but on x86 it compiles a kernel only for AVX2 and for SSE2. These kernels are
/// eight lanes wide and gain little from the other two levels, which would double the time to compile them.
#[cfg(target_feature = "sse2")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) if $crate::broad::pairs::simd::AVX2_ALLOWED => {
                $crate::broad::lanes::vectorized!($simd, $body)
            }
            (_, Some($simd)) => $crate::broad::lanes::vectorized!($simd, $body),
            #[cfg(test)]
            _ => {
                let $simd = fearless_simd::Fallback::new();
                $crate::broad::lanes::vectorized!($simd, $body)
            }
            #[cfg(not(test))]
            _ => unreachable!("the target has SSE2"),
        }
    }};
}
#[cfg(target_feature = "sse2")]
pub(super) use dispatch;
#[cfg(not(target_feature = "sse2"))]
pub(super) use fearless_simd::dispatch;

/// Asks for the cache line at `address`, which need not be valid. Safe Rust can only do so on x86.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
