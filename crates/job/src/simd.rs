//! Lets the compiler use wide instructions in a plain loop, where the processor has them.
#![allow(unsafe_code)]

/// Runs `work`, which should be marked `#[inline(always)]`.
#[inline]
pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has both features.
        return unsafe { with_avx2(work) };
    }
    work()
}
