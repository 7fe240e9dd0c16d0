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
