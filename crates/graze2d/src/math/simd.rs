//! How a kernel reaches the widest SIMD of the CPU.
//!
//! All that a kernel calls must be `inline(always)`, to inherit its target features. One function that is not makes the
//! kernel several times slower, without a warning.

use fearless_simd::Level;

/// The best SIMD level of this CPU; without `std`, the best that the compiler was told of.
///
/// To force SSE2 on a whole build, put `--cfg disable_dispatch_avx2` in `RUSTFLAGS`. Unit tests use `at_every_level`.
#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::try_detect().unwrap_or(Level::baseline())
}

#[cfg(test)]
std::thread_local! {
    static FORCED_LEVEL: core::cell::Cell<Option<Level>> = const { core::cell::Cell::new(None) };
}

/// Runs `test` once for each level that this CPU has, with `level` returning that one on this thread.
///
/// `--cfg plain_level` adds the one without SIMD. No x86 build uses it, and it doubles the time to compile the tests.
#[cfg(test)]
pub fn at_every_level(mut test: impl FnMut(Level)) {
    let best = level();
    #[allow(unused_mut, reason = "some targets have only one level")]
    let mut levels = alloc::vec![best];
    #[cfg(plain_level)]
    levels.push(Level::fallback());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let lower = [best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)];
        levels.extend(lower.into_iter().flatten());
    }
    let others = levels[1..].iter().filter(|&other| core::mem::discriminant(other) != core::mem::discriminant(&best));
    for &level in core::iter::once(&best).chain(others) {
        FORCED_LEVEL.set(Some(level));
        test(level);
    }
    FORCED_LEVEL.set(None);
}

/// Runs `$body` with the target features of `$simd`, without forcing it inline into the caller.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// The switch that `fearless_simd` has for leaving out a level holds here too.
#[cfg(target_feature = "sse2")]
pub const AVX2_ALLOWED: bool = !cfg!(disable_dispatch_avx2);

/// The compiler could inline the kernels below AVX2 into each caller, where most CPUs would never run them.
#[cfg(target_feature = "sse2")]
#[inline(never)]
pub fn out_of_line<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// Like `fearless_simd::dispatch!`, but on x86 it compiles a kernel only for AVX2 and for SSE2. The other two
/// levels would gain little and double the time to compile, and no test has run them.
#[cfg(target_feature = "sse2")]
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {
        $crate::math::simd::dispatch!($crate::math::simd::level(), $simd => $body)
    };
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) if $crate::math::simd::AVX2_ALLOWED => {
                $crate::math::simd::vectorized!($simd, $body)
            }
            (_, Some($simd)) => $crate::math::simd::out_of_line(
                #[inline(always)]
                || $crate::math::simd::vectorized!($simd, $body),
            ),
            #[cfg(all(test, plain_level))]
            _ => {
                let $simd = fearless_simd::Fallback::new();
                $crate::math::simd::out_of_line(
                    #[inline(always)]
                    || $crate::math::simd::vectorized!($simd, $body),
                )
            }
            #[cfg(not(all(test, plain_level)))]
            _ => unreachable!("the target has SSE2"),
        }
    }};
}
#[cfg(not(target_feature = "sse2"))]
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {
        fearless_simd::dispatch!($crate::math::simd::level(), $simd => $body)
    };
    ($level:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($level, $simd => $body)
    };
}
pub(crate) use dispatch;

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline]
pub fn rarely() {}
