//! The incremental basis, against the set of all XORs and against elimination.

use std::collections::BTreeSet;

use moonring::xor::{Basis, BitVec, subset};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::xor::oracle::{self, KINDS, SIDES};
use proptest::prelude::*;
use proptest::sample::select;

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn one_word_spans_all_xors(mask: u64, count in 0..11_usize, seed: u64) {
        let mut random = Random::new(seed);
        let mut basis = Basis::<u64>::new();
        let mut sums = BTreeSet::from([0]);
        let mask = mask & random.word() & random.word();
        let vectors: Vec<_> = (0..count).map(|_| random.word() & mask).collect();
        for &vector in &vectors {
            prop_assert_eq!(basis.insert(vector), !sums.contains(&vector));
            sums.extend(sums.clone().iter().map(|sum| sum ^ vector));
        }
        prop_assert_eq!(1 << basis.rank(), sums.len());
        prop_assert_eq!(Some(&basis.largest()), sums.last());
        for target in sums.iter().copied().chain((0..20).map(|_| random.word() & mask)) {
            let answer = basis.find(target);
            prop_assert_eq!(basis.contains(target), sums.contains(&target));
            if let Some(mask) = answer.certificate() {
                let is_odd = |vector: &u64| (vector & mask).count_ones() % 2 == 1;
                prop_assert!(is_odd(&target) && !vectors.iter().any(is_odd));
            } else {
                let chosen = answer.indices().unwrap().iter();
                prop_assert_eq!(chosen.fold(0, |sum, &index| sum ^ vectors[index]), target);
            }
        }
    }

    #[test]
    fn any_width_agrees_with_elimination(
        rows in select(&SIDES[1..13]), columns in select(&SIDES[..]), kind in 0..KINDS, seed: u64,
    ) {
        let matrix = oracle::of_kind(kind, rows, columns, &mut Random::new(seed));
        let mut vectors: Vec<_> = (0..rows).map(|row| matrix.row(row)).collect();
        let target = vectors.pop().unwrap();
        let answer = subset(&vectors, &target);
        let basis: Basis<BitVec> = vectors.iter().cloned().collect();
        let rank = basis.rank() + usize::from(!answer.is_possible());
        prop_assert_eq!(rank, oracle::echelon(&matrix).1.len());
        prop_assert!(answer.verify(&vectors, &target));
    }
}

#[test]
fn vectors_may_differ_in_length() {
    let wide = BitVec::from_positions(200, [0, 199]).unwrap();
    let basis: Basis<BitVec> = ["1".parse().unwrap(), wide].into_iter().collect();
    let far = |at| BitVec::from_positions(1000, [at]).unwrap();
    assert_eq!(basis.find(far(199)).indices(), Some(&[0, 1][..]));
    assert_eq!(basis.find(far(999)).certificate(), Some(&far(999)));
}

#[test]
fn the_checker_refuses_an_answer_to_another_question() {
    assert!(!subset(&[1_u64, 2], 3).verify(&[1, 4], 3));
    assert!(!subset(&[1_u64, 2], 4).verify(&[1, 4], 4));
}

#[test]
fn a_long_list_keeps_the_budget() {
    let vectors: Vec<u64> = (0..200_000).collect();
    let cancelled = Budget::new().with_cancellation(|| true);
    assert_eq!(Basis::of(&vectors, &cancelled).err(), Some(Exhausted::Cancelled));
}
