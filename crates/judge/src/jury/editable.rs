//! Which numbers of an input may be lowered, and which lists shortened besides those of its format.

use super::format::{Dimension, Reading};
use super::layout::{Layout, List};

/// Up to this many tokens, guesses that are seldom right are worth their time.
pub(super) const FEW_TOKENS: usize = 100;

/// The numbers that may be lowered, each with the least that it may become.
///
/// Without a validator a tree's edges stay, nothing becomes 0 unless something is 0 or less already,
/// and a header's number stays above those that it may be a bound on.
pub(super) fn numbers(
    layout: &Layout,
    reading: &Reading,
    has_validator: bool,
) -> Vec<(usize, u64)> {
    const MOST_BOUNDS: usize = 16;
    let mut values: Vec<_> = layout.tokens.iter().map(|t| t.number.as_ref().map(|n| n.1)).collect();
    reading.structure.iter().for_each(|&token| values[token] = None);
    let mut least = vec![0; values.len()];
    if !has_validator {
        let is_positive = |token: usize| layout.count(token).is_some_and(|number| number > 0);
        least.fill((0..values.len()).all(|t| values[t].is_none() || is_positive(t)).into());
        for &token in reading.headers.iter().take(MOST_BOUNDS) {
            let later = reading.headers.last().map_or(0, |last| last + 1).min(token + 8);
            let below = values[later..].iter().filter(|&&value| value <= values[token]).max();
            least[token] = least[token].max(below.copied().flatten().unwrap_or(0));
        }
        let edges = reading.edges.iter().flat_map(|lines| &layout.lines[lines.clone()]);
        edges.flat_map(|edge| edge.clone().take(2)).for_each(|token| values[token] = None);
    }
    (0..values.len()).filter(|&token| values[token].is_some()).map(|t| (t, least[t])).collect()
}

/// For a small input whose format may be wrong or vague: its lines and the tokens of each, with no
/// count, and with any of the first numbers that could be theirs.
pub(super) fn guesses(layout: &Layout) -> Vec<Dimension> {
    const FIRST_NUMBERS: usize = 6;
    if layout.tokens.len() > FEW_TOKENS {
        return Vec::new();
    }
    let lines = &layout.lines;
    let guess = |count, list| Dimension { count, lists: vec![list] };
    let mut guesses = vec![guess(None, List::Lines(0..lines.len()))];
    for (line, tokens) in lines.iter().enumerate() {
        let later = &lines[line + 1..];
        for token in tokens.clone().filter(|&token| token < FIRST_NUMBERS || token == tokens.start)
        {
            let Some(count) = layout.count(token).filter(|&count| count > 0) else { continue };
            let mut lists = vec![List::Tokens(token + 1..tokens.end)];
            lists.extend(later.iter().take(4).cloned().map(List::Tokens));
            lists.retain(|list| layout.length(list) == count);
            if count <= later.len() + 1 && (token < FIRST_NUMBERS || tokens.len() == 1) {
                lists.push(List::Lines(line + 1..lines.len().min(line + 1 + count.max(8))));
            }
            guesses.extend(lists.into_iter().map(|list| guess(Some(token), list)));
        }
        let is_word = tokens.len() == 1 && layout.tokens[tokens.start].number.is_none();
        let whole =
            if is_word { List::Characters(tokens.start) } else { List::Tokens(tokens.clone()) };
        guesses.extend((line < 4 && layout.length(&whole) > 1).then(|| guess(None, whole)));
    }
    guesses
}
