//! Which vector instructions to use.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The best of this processor, unless `MOONRING_SIMD` is `avx2` or `portable`.
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| match std::env::var("MOONRING_SIMD").as_deref() {
        Ok("portable") => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        Ok("avx2") => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
        _ => Level::new(),
    })
}

/// Each instruction set that this processor has.
#[cfg(feature = "internals")]
pub(crate) fn levels() -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let others = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let others = [Some(best)];
    others.into_iter().flatten().chain([Level::baseline()])
}
