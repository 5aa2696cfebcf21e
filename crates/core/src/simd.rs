//! Which vector instructions to use.

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::error::{Error, Result};
use crate::text::quoted;

/// What `MOONRING_SIMD` names, if anything.
pub fn asked() -> String {
    std::env::var_os("MOONRING_SIMD").unwrap_or_default().to_string_lossy().trim().to_lowercase()
}

/// Refuses a `MOONRING_SIMD` that names nothing that this processor has. Each area asks this on
/// the way in, so that a typing error never passes for a choice.
///
/// # Errors
/// With the names that would do.
pub fn check() -> Result<()> {
    static CHECKED: OnceLock<Result<()>> = OnceLock::new();
    let check = || {
        let asked = asked();
        if matches!(&*asked, "" | "auto") || offered().any(|name| name == asked) {
            return Ok(());
        }
        let names = offered().collect::<Vec<_>>().join(", ");
        let asked = quoted(&asked);
        Err(Error::invalid(format!(
            "MOONRING_SIMD is {asked}, but this processor offers only {names}"
        )))
    };
    CHECKED.get_or_init(check).clone()
}

/// The values of `MOONRING_SIMD` that this processor can follow.
fn offered() -> impl Iterator<Item = &'static str> {
    #[cfg(target_arch = "x86_64")]
    let names = {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("bmi2");
        let avx512 = avx2 && has!("avx512f");
        let gfni = avx2 && has!("gfni");
        [
            ("avx512-gfni", avx512 && gfni && has!("avx512vbmi")),
            ("avx2-gfni", gfni),
            ("gfni", gfni),
            ("avx512", avx512),
            ("avx2", avx2),
        ]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let names: [(&str, bool); 0] = [];
    names.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).chain(["portable"])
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
