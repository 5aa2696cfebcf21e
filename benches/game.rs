//! The games engine beside the plain definitions. `peers/` has it beside another solver.

mod common;

use std::collections::HashMap;

use moonring::Budget;
use moonring::game::{self, Choice, Winner};
use moonring_core::Random;
use moonring_game::BackEnd;

const GAMES: [&str; 6] = ["0.16", "0.56", "0.127", "0.6", "0.104", "0.007"];

fn main() {
    if let Some(part) = common::peak_asked() {
        game::solve(&[part.parse().unwrap()], &Budget::new()).unwrap();
        return common::report_peak();
    }
    values();
    hexadecimal();
    misere();
    rig();
    memory();
}

/// The mex of every move, as a contest program has it.
fn plain_mex(code: &str, len: usize) -> Vec<u16> {
    let mut values = vec![0_u16];
    let mut option_of = vec![0; 1 << 16];
    for heap in 1..len {
        for (taken, digit) in (1..=heap).zip(code[2..].bytes()) {
            let rest = heap - taken;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                option_of[usize::from(values[rest])] = heap;
            }
            if digit & 4 != 0 {
                for smaller in 1..=rest / 2 {
                    option_of[usize::from(values[smaller] ^ values[rest - smaller])] = heap;
                }
            }
        }
        values.push(option_of.iter().position(|&last| last != heap).unwrap() as u16);
    }
    values
}

fn values() {
    const LEN: usize = 50_000;
    common::heading("50,000 values, no period used", "plain mex");
    for code in GAMES {
        let name = format!("values {code}");
        let rules = code.parse().unwrap();
        let ours = || BackEnd::best().every_value(&rules, LEN);
        if common::wanted(&name) {
            assert!(ours().eq(plain_mex(code, LEN).into_iter().map(u64::from)));
            common::compare(&name, "", ours, || plain_mex(code, LEN));
        }
    }
}

/// [`plain_mex`] for codes that may leave three heaps.
fn plain_hexadecimal(code: &str, len: usize) -> Vec<u16> {
    let mut values = vec![0_u16];
    let mut option_of = vec![0; 1 << 16];
    for heap in 1..len {
        for (taken, digit) in (1..=heap).zip(code[2..].chars().filter_map(|it| it.to_digit(16))) {
            let rest = heap - taken;
            let mut mark = |value: u16| option_of[usize::from(value)] = heap;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                mark(values[rest]);
            }
            // A smallest heap of 0 stands for a split in two.
            let smallest = usize::from(digit & 4 == 0)..=if digit & 8 == 0 { 0 } else { rest / 3 };
            for a in smallest {
                (a.max(1)..=(rest - a) / 2)
                    .for_each(|b| mark(values[a] ^ values[b] ^ values[rest - a - b]));
            }
        }
        values.push(option_of.iter().position(|&last| last != heap).unwrap() as u16);
    }
    values
}

fn hexadecimal() {
    const LEN: usize = 3000;
    common::heading("3,000 values of a hexadecimal game with no period", "plain mex");
    for code in ["0.E", "0.FD"].into_iter().filter(|code| common::wanted(&format!("values {code}")))
    {
        let rules = code.parse().unwrap();
        let ours = || game::values(&rules, LEN as u64 - 1, &Budget::new()).unwrap();
        assert!(ours().period().is_none());
        assert!(ours().iter().map(|(_, value)| value as u16).eq(plain_hexadecimal(code, LEN)));
        common::compare(&format!("values {code}"), "", ours, || plain_hexadecimal(code, LEN));
    }
}

/// Whether the player to move wins these rows of Kayles, when whoever cannot move wins.
fn plain_misere(rows: &[u8], known: &mut HashMap<Vec<u8>, bool>) -> bool {
    if let Some(&wins) = known.get(rows) {
        return wins;
    }
    let wins = rows.is_empty()
        || rows.iter().enumerate().any(|(at, &pins)| {
            let rests = (1..=pins.min(2)).map(|hit| pins - hit);
            rests.flat_map(|rest| (0..=rest / 2).map(move |a| [a, rest - a])).any(|left| {
                let mut after = [&rows[..at], &rows[at + 1..], &left].concat();
                after.retain(|&pins| pins > 0);
                after.sort_unstable();
                !plain_misere(&after, known)
            })
        });
    known.insert(rows.to_vec(), wins);
    wins
}

fn misere() {
    common::heading("misère Kayles, 60 counters", "a memoised search");
    for rows in [&[60][..], &[30, 30], &[17, 20, 23], &[5, 9, 12, 15, 19]] {
        let name = format!("misere {rows:?}");
        if common::wanted(&name) {
            let parts: Vec<_> =
                rows.iter().map(|pins| format!("kayles:{pins}").parse().unwrap()).collect();
            let ours = || game::solve_misere(&parts, &Budget::new()).unwrap().winner();
            let plain = || plain_misere(rows, &mut HashMap::new());
            assert_eq!(ours() == Winner::First, plain());
            common::compare(&name, "1 s", ours, plain);
        }
    }
}

fn rig() {
    let name = "rig a million tori";
    if !common::wanted(name) {
        return;
    }
    let mut random = Random::new(32233);
    let near_powers = (3..60).flat_map(|bit| (0..3).map(move |more| (1_u64 << bit) / 3 + more));
    let mut points: Vec<_> = near_powers.chain(2..40).collect();
    points.resize_with(1_000_000, || random.within(2..=1 << 55));
    let choices: Vec<_> = points.iter().map(|&n| Choice::torus_or_sphere(n).unwrap()).collect();
    let ours = || game::rig(&choices, Winner::Second, &Budget::new().with_jobs(1)).unwrap();
    assert!(ours().is_fewest());
    common::heading("the fewest swaps, proved", "any swaps, by a 64-row basis");
    common::compare(name, "", ours, || any_swaps(&points));
}

/// The textbook solution, whose swaps need not be few.
fn any_swaps(points: &[u64]) -> Option<Vec<usize>> {
    let mut basis = [(0_u64, 0_u64); 64];
    let mut inputs = HashMap::new();
    let mut sum = 0;
    let reduce = |basis: &[(u64, u64); 64], start: u64| {
        (0..64).rev().fold((start, 0), |(left, recipe), bit| match left >> bit & 1 {
            1 => (left ^ basis[bit].0, recipe ^ basis[bit].1),
            _ => (left, recipe),
        })
    };
    for (index, &n) in points.iter().enumerate() {
        let torus = if n <= 7 { n * (n - 1) / 2 } else { 3 * n };
        sum ^= torus;
        if let (left @ 1.., recipe) = reduce(&basis, torus ^ (3 * n - 6).max(1)) {
            basis[left.ilog2() as usize] = (left, recipe | 1 << left.ilog2());
            inputs.insert(left.ilog2(), index);
        }
    }
    let (left, recipe) = reduce(&basis, sum);
    (left == 0).then(|| (0..64).filter(|bit| recipe >> bit & 1 == 1).map(|b| inputs[&b]).collect())
}

fn memory() {
    println!("\n| peak memory | moonring | target |\n| --- | ---: | ---: |");
    for (code, heap) in [("0.007", 100_000), ("0.6", 1_000_000), ("0.104", 10_000_000)] {
        let part = format!("{code}:{heap}");
        let most = 16.0 + 12e-6 * f64::from(heap);
        if common::wanted(&format!("memory {part}"))
            && let Some(peak) = common::peak_of(&part)
        {
            println!("| memory {part} | {peak:.1} MB | {most:.1} MB |");
        }
    }
}
