//! Which vector instructions to use.

use std::sync::OnceLock;

use fearless_simd::Level;

/// What `MOONRING_SIMD` names, if anything.
pub fn asked() -> String {
    std::env::var_os("MOONRING_SIMD").unwrap_or_default().to_string_lossy().trim().to_lowercase()
}

/// The best of this processor, unless less is [`asked`] for.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| match &*asked() {
        "portable" => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        "avx2" | "avx2-gfni" => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
        _ => Level::new(),
    })
}

/// Each instruction set that this processor has.
pub fn levels() -> impl Iterator<Item = Level> {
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
