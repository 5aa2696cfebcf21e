//! The definitions, written out with no cleverness.

use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) enum HeapGame {
    /// The octal or hexadecimal digit for each amount taken, from 0.
    Code(Vec<u8>),
    Subtraction(Vec<usize>),
    AllBut(Vec<usize>),
    Grundy,
    Lasker,
    Nim,
}

impl HeapGame {
    pub(crate) fn code(code: &str) -> Self {
        Self::Code(code.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8)).collect())
    }

    pub(crate) fn name(&self) -> String {
        let list =
            |amounts: &[usize]| amounts.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        match self {
            Self::Code(digits) => {
                let digits: Vec<_> = digits.iter().map(|digit| format!("{digit:X}")).collect();
                format!("{}.{}", digits[0], digits[1..].concat())
            }
            Self::Subtraction(amounts) => format!("subtract{}", list(amounts)),
            Self::AllBut(amounts) => format!("allbut{}", list(amounts)),
            Self::Grundy => "grundy".into(),
            Self::Lasker => "lasker".into(),
            Self::Nim => "nim".into(),
        }
    }

    /// Gives the three heaps that each move leaves, the smaller first, with 0 for none.
    fn for_each_move(&self, heap: usize, mut visit: impl FnMut([usize; 3])) {
        match self {
            Self::Code(digits) => {
                for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
                    let rest = heap - taken;
                    if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
                        visit([0, 0, rest]);
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).for_each(|a| visit([0, a, rest - a]));
                    }
                    for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                        (a..=(rest - a) / 2).for_each(|b| visit([a, b, rest - a - b]));
                    }
                }
            }
            Self::Subtraction(amounts) => {
                amounts.iter().filter(|&&a| a <= heap).for_each(|a| visit([0, 0, heap - a]));
            }
            Self::AllBut(amounts) => {
                (1..=heap).filter(|a| !amounts.contains(a)).for_each(|a| visit([0, 0, heap - a]));
            }
            Self::Grundy => (1..heap.div_ceil(2)).for_each(|a| visit([0, a, heap - a])),
            Self::Lasker => {
                (0..heap).for_each(|rest| visit([0, 0, rest]));
                (1..=heap / 2).for_each(|a| visit([0, a, heap - a]));
            }
            Self::Nim => (0..heap).for_each(|rest| visit([0, 0, rest])),
        }
    }

    /// The heaps that each move leaves.
    pub(crate) fn moves(&self, heap: usize) -> Vec<Vec<usize>> {
        let mut moves = Vec::new();
        self.for_each_move(heap, |left| moves.push(left.into_iter().filter(|&n| n > 0).collect()));
        moves
    }

    pub(crate) fn values(&self, len: usize) -> Vec<u64> {
        let mut values = Vec::<u64>::new();
        let mut option_of = vec![usize::MAX; 4 * len + 2];
        for heap in 0..len {
            self.for_each_move(heap, |[a, b, c]| {
                option_of[(values[a] ^ values[b] ^ values[c]) as usize] = heap;
            });
            values.push(option_of.iter().position(|&last| last != heap).unwrap() as u64);
        }
        values
    }
}

fn codes(base: u8, most_digits: usize) -> impl Strategy<Value = HeapGame> {
    let whole = prop_oneof![3 => Just(0), 2 => (0..base / 4).prop_map(|digit| 4 * digit)];
    (whole, prop::collection::vec(0..base, 1..=most_digits))
        .prop_map(|(whole, digits)| HeapGame::Code([vec![whole], digits].concat()))
}

pub(crate) fn octal_games(most_digits: usize) -> impl Strategy<Value = HeapGame> {
    codes(8, most_digits)
}

pub(crate) fn hexadecimal_games(most_digits: usize) -> impl Strategy<Value = HeapGame> {
    codes(16, most_digits)
}

pub(crate) fn all_but_games() -> impl Strategy<Value = HeapGame> {
    prop::collection::btree_set(1..14_usize, 1..6)
        .prop_map(|amounts| HeapGame::AllBut(amounts.into_iter().collect()))
}

pub(crate) fn interval_games() -> impl Strategy<Value = HeapGame> {
    (1..9_usize, 0..12_usize)
        .prop_map(|(least, more)| HeapGame::Subtraction((least..=least + more).collect()))
}

pub(crate) fn subtraction_games() -> impl Strategy<Value = HeapGame> {
    prop::collection::btree_set(1..25_usize, 1..6)
        .prop_map(|amounts| HeapGame::Subtraction(amounts.into_iter().collect()))
}

pub(crate) fn heap_games() -> impl Strategy<Value = HeapGame> {
    prop_oneof![
        5 => octal_games(4),
        2 => hexadecimal_games(3),
        2 => subtraction_games(),
        1 => interval_games(),
        1 => all_but_games(),
        1 => Just(HeapGame::Lasker),
        1 => Just(HeapGame::Grundy),
        1 => Just(HeapGame::Nim),
    ]
}

pub(crate) fn mex(options: &[u64]) -> u64 {
    (0..=options.len() as u64).find(|value| !options.contains(value)).unwrap()
}

/// The lengths of the faces that a rotation system traces.
pub(crate) fn faces(rotation: &[Vec<usize>]) -> Vec<usize> {
    let places: Vec<std::collections::HashMap<_, _>> =
        rotation.iter().map(|around| around.iter().copied().zip(0..).collect()).collect();
    let mut walked: Vec<_> = rotation.iter().map(|around| vec![false; around.len()]).collect();
    let mut faces = Vec::new();
    for start in 0..rotation.len() {
        for first in 0..rotation[start].len() {
            let mut point = start;
            let mut place = first;
            let mut length = 0;
            while !std::mem::replace(&mut walked[point][place], true) {
                let next = rotation[point][place];
                (point, place) = (next, (places[next][&point] + 1) % rotation[next].len());
                length += 1;
            }
            faces.extend((length > 0).then_some(length));
        }
    }
    faces
}

/// How many connected pieces a graph has, counting lone points.
pub(crate) fn components(neighbours: &[Vec<usize>]) -> usize {
    let mut seen = vec![false; neighbours.len()];
    let mut count = 0;
    for start in 0..neighbours.len() {
        count += usize::from(!seen[start]);
        let mut stack = vec![start];
        while let Some(point) = stack.pop() {
            if !std::mem::replace(&mut seen[point], true) {
                stack.extend(&neighbours[point]);
            }
        }
    }
    count
}
