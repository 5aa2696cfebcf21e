//! Comparing two outputs token by token.

use moonring_core::encoding::encoding;
use moonring_core::text::quoted;

/// The first difference between an output and the answer, in words. White space only separates.
pub(super) fn difference(output: &[u8], answer: &[u8], tolerance: Option<f64>) -> Option<String> {
    let mut got = tokens(output);
    let mut expected = tokens(answer);
    let show = |token: &[u8]| quoted(&String::from_utf8_lossy(token));
    for number in 1_u64.. {
        let fault = match (expected.next(), got.next()) {
            (None, None) => break,
            (Some(expected), Some(got)) if agree(expected, got, tolerance) => continue,
            (Some(expected), Some(got)) => {
                format!("expected {}, but found {}", show(expected), show(got))
            }
            (Some(expected), None) => format!("expected {}, but the output ends", show(expected)),
            (None, Some(got)) => {
                return Some(format!("trailing text after the answer: {}", show(got)));
            }
        };
        let is_alone = number == 1 && expected.next().is_none();
        return Some(if is_alone { fault } else { format!("token {number}: {fault}") });
    }
    None
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    encoding(text).1.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Two whole numbers must be equal: a tolerance would hide an error of one in a large count.
fn agree(expected: &[u8], got: &[u8], tolerance: Option<f64>) -> bool {
    let real = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    let is_whole = |token: &[u8]| token.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
    let is_close = || {
        let tolerance = tolerance?;
        let wanted = real(expected)?;
        let found = real(got)?;
        if is_whole(expected) && is_whole(got) {
            return Some(wanted == 0.0 && found == 0.0);
        }
        // As in testlib, an error of just the tolerance passes, however the decimals round.
        Some((wanted - found).abs() <= (tolerance + 1e-15) * wanted.abs().max(1.0))
    };
    expected == got || is_close() == Some(true)
}
