//! The solver and the checker, against a search of all subsets.

use super::Tori;
use crate::plan::Plan;
use crate::rules::Rules;
use crate::{Check, Problem};

/// The XOR after swapping the tori that `is_swapped` picks, by Euler's formula.
fn sum(counts: &[u64], is_swapped: impl Fn(usize) -> bool) -> u128 {
    counts.iter().enumerate().fold(0, |sum, (index, &count)| {
        let n = u128::from(count);
        let most = if is_swapped(index) { (3 * n - 6).max(1) } else { 3 * n };
        sum ^ most.min(n * (n - 1) / 2)
    })
}

#[test]
fn answers_and_checks_agree_with_all_subsets() {
    let tori: Problem = "32233".parse().unwrap();
    let mut found = [0, 0];
    for index in 100..1600 {
        let case: Tori = Plan { seed: 1, count: 3000 }.case(index);
        let text = case.text();
        let input = text.as_bytes();
        let counts = &case.0;
        let mut possible = false;
        for subset in 0..1_usize << counts.len() {
            let swaps = (0..counts.len()).filter(|i| subset >> i & 1 == 1);
            let output = swaps
                .rev()
                .fold(format!("Y {}", subset.count_ones()), |y, i| format!("{y} {}", i + 1));
            let works = sum(counts, |i| subset >> i & 1 == 1) == 0;
            assert_eq!(tori.check(input, output.as_bytes(), None) == Check::Right, works);
            possible |= works;
        }
        let answer = tori.solve(input).unwrap();
        assert_eq!(answer, case.answer());
        assert_eq!(answer != "N\n", possible, "{counts:?}");
        assert_eq!(tori.check(input, answer.as_bytes(), None), Check::Right);
        assert_eq!(tori.check(input, b"N", None) == Check::Right, !possible);
        found[usize::from(possible)] += 1;
    }
    assert!(found[0] > 150 && found[1] > 150, "{found:?}");
}
