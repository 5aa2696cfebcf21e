//! Ways to make any input simpler: dropping items with their counts mended, and lowering numbers.
//!
//! A validator turns down whatever breaks the rules, so with one we try every guess. Without one we
//! keep to edits that leave the layout whole and the numbers in the range that they had.

use std::ops::Range;
use std::sync::Arc;

use super::editable::{FEW_TOKENS, guesses, numbers};
use super::format::{Dimension, Format};
use super::inference::format_of;
use super::layout::{Layout, List, Span, number};
use crate::referee::{Edits, EditsOf, Input, Weight};
use crate::rules::stretches;

/// No list is cut into more pieces than this, and no more numbers are lowered one by one.
const MOST_PIECES: usize = 128;
enum Edit {
    /// Drops these items from each list of a dimension.
    Drop(usize, Range<usize>),
    /// Drops one edge of a tree or one place of a permutation, and closes the gap in the numbering.
    Contract(usize, usize),
    /// Lowers to this size those of the numbers that are larger.
    Cap(Range<usize>, u64),
    /// Lowers every number of the first size to the second.
    Rename(u64, u64),
}

struct Editor {
    layout: Layout,
    /// Those of the format, and after `sure` of them the guesses.
    dimensions: Vec<Dimension>,
    sure: usize,
    /// The tokens that may be lowered, each with the least that it may become.
    numbers: Vec<(usize, u64)>,
    has_validator: bool,
}

/// Fewer tokens are simpler, then fewer bytes, then smaller numbers.
pub(super) fn weight(text: &str) -> Weight {
    let mut tokens = 0;
    let mut sum = 0;
    for word in text.split_ascii_whitespace() {
        tokens += 1;
        sum += number(word).map_or(0, |(_, value)| u128::from(value));
    }
    Weight { size: tokens, clutter: ((text.len() as u128) << 96) + sum }
}

/// The edits of a text. `others` are inputs of the same problem, which tell its format.
pub(super) fn all(text: &str, others: &[String], has_validator: bool) -> Edits {
    let layout = Layout::new(text);
    let others = others.iter().map(|other| Layout::new(other));
    let others: Vec<_> = others.collect();
    let format = format_of(&[&layout].into_iter().chain(&others).collect::<Vec<_>>());
    in_format(layout, &format, has_validator)
}

fn in_format(layout: Layout, format: &Format, has_validator: bool) -> Edits {
    let Some(reading) = format.read(&layout) else {
        // The validator has taken a guess that the format does not allow.
        let format = format_of(&[&layout]);
        return in_format(layout, &format, has_validator);
    };
    let numbers = numbers(&layout, &reading, has_validator);
    let sure = reading.dimensions.len();
    let mut dimensions = reading.dimensions;
    if has_validator {
        dimensions.extend(guesses(&layout));
    }
    let editor = Editor { layout, dimensions, sure, numbers, has_validator };
    let edits = editor.edits();
    let format = format.clone();
    let next: Arc<EditsOf> =
        Arc::new(move |text| in_format(Layout::new(text), &format, has_validator));
    let count = edits.len();
    let apply = move |index: usize| {
        let text = editor.apply(&edits[index])?;
        Some(Input {
            weight: weight(&text),
            text,
            is_small: true,
            is_edited: true,
            is_unvalidated: !has_validator,
            edits: Some(Arc::clone(&next)),
            ..Input::default()
        })
    };
    Edits { count, apply: Box::new(apply) }
}

/// What to lower `value` to: the least, then ever nearer to it, which makes a binary search.
fn lower(value: u64, least: u64) -> impl Iterator<Item = u64> {
    let gap = value.saturating_sub(least);
    let halves = (1..u64::BITS).map(move |shift| gap >> shift).take_while(|&step| step > 0);
    let next = (gap > 3).then(|| least + 1);
    (gap > 0).then_some(least).into_iter().chain(next).chain(halves.map(move |step| value - step))
}

impl Editor {
    fn value(&self, token: usize) -> u64 {
        self.layout.tokens[token].number.as_ref().map_or(0, |(_, value)| *value)
    }

    fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        let is_small = self.layout.tokens.len() <= FEW_TOKENS;
        for (index, dimension) in self.dimensions.iter().enumerate() {
            let lengths = dimension.lists.iter().map(|list| self.layout.length(list));
            let length = lengths.max().unwrap_or(0);
            let count = dimension.count.and_then(|token| self.layout.count(token));
            let is_tree = index < self.sure && self.tree(dimension).is_some();
            let mut pieces = stretches(length, MOST_PIECES);
            if self.has_validator && length == 1 {
                pieces.push(0..1);
            }
            if self.has_validator || !is_tree {
                edits.extend(pieces.into_iter().map(|items| Edit::Drop(index, items)));
            }
            let may_contract = is_tree || (self.has_validator && index < self.sure);
            if may_contract && count.is_some() && (1..=MOST_PIECES).contains(&length) {
                edits.extend((0..length).map(|item| Edit::Contract(index, item)));
            }
        }
        let values: Vec<_> = self.numbers.iter().map(|&(token, _)| self.value(token)).collect();
        let all = 0..values.len();
        let largest = values.iter().copied().max().unwrap_or(0);
        edits.extend(lower(largest, 0).take(4).map(|cap| Edit::Cap(all.clone(), cap)));
        for piece in stretches(all.len(), if is_small { 8 } else { MOST_PIECES }) {
            edits.extend([0, 1].map(|cap| Edit::Cap(piece.clone(), cap)));
        }
        for (index, &value) in values.iter().enumerate().take(MOST_PIECES) {
            let least = self.numbers[index].1;
            if is_small && !values[..index].contains(&value) && values[index + 1..].contains(&value)
            {
                edits.extend(lower(value, least).map(|to| Edit::Rename(value, to)));
            }
            edits.extend(lower(value, least).map(|to| Edit::Cap(index..index + 1, to)));
        }
        edits
    }

    fn apply(&self, edit: &Edit) -> Option<String> {
        let mut changes = Vec::new();
        let mut lower = |&(token, least): &(usize, u64), to: u64| {
            changes.extend(
                (self.value(token) > to.max(least)).then(|| self.set(token, to.max(least))),
            );
        };
        match *edit {
            Edit::Cap(ref numbers, cap) => {
                self.numbers[numbers.clone()].iter().for_each(|n| lower(n, cap));
            }
            Edit::Rename(from, to) => {
                self.numbers.iter().filter(|n| self.value(n.0) == from).for_each(|n| lower(n, to));
            }
            Edit::Drop(dimension, ref items) => {
                changes = self.drop(&self.dimensions[dimension], items)?;
            }
            Edit::Contract(dimension, item) => {
                changes = self.contract(&self.dimensions[dimension], item)?;
            }
        }
        changes.sort_by_key(|(span, _)| (span.start, usize::MAX - span.end));
        let mut text = String::new();
        let mut done = 0;
        for (span, new) in &changes {
            if span.start >= done {
                text.extend([&self.layout.text[done..span.start], new]);
            }
            done = done.max(span.end);
        }
        (!changes.is_empty()).then(|| text + &self.layout.text[done..])
    }

    /// The change that gives a number another size. Its sign stays, but for `-0`.
    fn set(&self, token: usize, size: u64) -> (Span, String) {
        let token = &self.layout.tokens[token];
        let digits = token.number.as_ref().map_or(&token.span, |(digits, _)| digits);
        let is_zero = size == 0 && digits.end == token.span.end;
        (if is_zero { &token.span } else { digits }.clone(), size.to_string())
    }

    fn drop(&self, dimension: &Dimension, items: &Range<usize>) -> Option<Vec<(Span, String)>> {
        let mut changes = Vec::new();
        if let Some(token) = dimension.count {
            changes.push(self.set(token, self.value(token).checked_sub(items.len() as u64)?));
        }
        for list in &dimension.lists {
            // A tree has one edge fewer than it has vertices.
            let end = items.end.min(self.layout.length(list));
            changes
                .push((self.layout.span(list, end.checked_sub(items.len())?..end), String::new()));
        }
        Some(changes)
    }

    /// The list that has one item fewer than the count says.
    fn tree<'a>(&self, dimension: &'a Dimension) -> Option<&'a List> {
        let count = self.layout.count(dimension.count?)?;
        dimension.lists.iter().find(|list| self.layout.length(list) + 1 == count)
    }

    fn contract(&self, dimension: &Dimension, item: usize) -> Option<Vec<(Span, String)>> {
        let ends = |item: usize| match self.tree(dimension).or(dimension.lists.last())? {
            List::Lines(lines) if item < lines.len() => {
                let line = &self.layout.lines[lines.start + item];
                Some(line.start..line.end.min(line.start + 2))
            }
            List::Tokens(tokens) if item < tokens.len() => {
                Some(tokens.start + item..tokens.start + item + 1)
            }
            _ => None,
        };
        let labels = || (0..).map_while(ends).flatten();
        let most = dimension.count.and_then(|token| self.layout.count(token))?;
        if !labels().all(|token| self.layout.count(token).is_some_and(|label| label <= most)) {
            return None;
        }
        let values = ends(item)?.map(|token| self.value(token));
        let kept = values.clone().min()?;
        let gone = values.max()?;
        let mut changes = self.drop(dimension, &(item..item + 1))?;
        for token in labels().filter(|&token| self.value(token) >= gone) {
            let label = self.value(token);
            changes.push(self.set(token, if label == gone { kept } else { label - 1 }));
        }
        Some(changes)
    }
}
