//! Solving 32233, against a plain reader.

use std::io::Read;

use moonring_core::Random;
use moonring_testing::{as_people_save_it, cases};
use proptest::prelude::*;

use crate::common::run;
use crate::{assert_refused, problem};

const MOST_POINTS: u64 = 1_000_000_000_000_000_000;

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], Random);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = (1 + self.1.below(400)).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// Counts of every length that come in pairs, so that one misread digit turns `Y 0` into another
/// answer. The second of each pair is read by the careful reader, which a tab calls in.
fn paired_counts(random: &mut Random) -> Vec<(String, String)> {
    let count = |random: &mut Random| {
        let digits = random.within(1..=19) as u32;
        random.within(2..=10_u64.pow(digits) - 1).min(MOST_POINTS).to_string()
    };
    let counts: Vec<_> = (0..=random.below(700)).map(|_| count(random)).collect();
    let gaps = [" ", " ", " ", " ", " ", "\n", "  ", " \n", "\r\n", "\r\r\n"];
    let mut words: Vec<_> =
        counts.iter().map(|n| ((*random.pick(&gaps)).into(), n.clone())).collect();
    words.extend(counts.into_iter().map(|count| ("\t".to_owned(), count)));
    words
}

fn text_of(tori: usize, words: &[(String, String)]) -> String {
    words.iter().fold(tori.to_string(), |text, (gap, word)| text + gap + word)
}

#[test]
fn the_examples() {
    for (input, output) in [("2\n9 9\n", "Y\n0\n\n"), ("1\n5\n", "N\n"), ("2\n8 10\n", "Y\n1\n2\n")]
    {
        let run = run(&["judge", "solve", "32233"], input);
        assert_eq!((run.code, run.stdout.as_str()), (0, output));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn both_readers_read_the_same(seed: u64) {
        let words = paired_counts(&mut Random::new(seed));
        let text = text_of(words.len(), &words);
        prop_assert_eq!(problem("32233").solve(text.as_bytes()).unwrap(), "Y\n0\n\n");
        let trickle = Trickle(text.as_bytes(), Random::new(seed));
        prop_assert_eq!(problem("32233").solve(trickle).unwrap(), "Y\n0\n\n");
    }

    #[test]
    fn a_fault_is_found_wherever_it_is(seed: u64) {
        let mut random = Random::new(seed);
        let mut words = paired_counts(&mut random);
        let place = random.below(words.len() / 2);
        let faults = ["0", "1", "-7", "12x", "1:", "/2", "3é", "1000000000000000001", "18446744073709551621"];
        words[place].1.clear();
        let before = text_of(words.len(), &words[..=place]);
        words[place].1.push_str(random.pick::<&str>(&faults));

        let text = text_of(words.len(), &words);
        let error = problem("32233").solve(Trickle(text.as_bytes(), random)).unwrap_err();
        let column = before.rsplit('\n').next().map(str::len);
        prop_assert_eq!((error.line(), error.column()), (Some(before.matches('\n').count()), column));
    }
}

#[test]
fn counts_read_however_they_were_saved() {
    for (way, bytes) in as_people_save_it("2\n8 10\n") {
        assert_eq!(problem("32233").solve(&bytes[..]).unwrap(), "Y\n1\n2\n", "{way}");
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let many = format!("40\n{}", "22 ".repeat(100));
    assert_refused(
        "32233",
        &[
            ("", (1, 1), "empty"),
            ("2\n8 1\0", (2, 4), "binary"),
            ("0\n", (1, 1), "at least 1"),
            ("1000001\n", (1, 1), "at most 10^6"),
            ("99999999999999999999999\n5\n", (1, 1), "too large"),
            ("2\r\n8 1\r\n", (2, 3), "at least 2 points"),
            ("2\n8 -3\n", (2, 3), "at least 2 points"),
            ("1\n1000000000000000001\n", (2, 1), "at most 10^18"),
            ("1\n1e5\n", (2, 1), "`1e5` is not a whole number"),
            ("3\n8 10\n\n", (2, 5), "too few numbers: expected 3 counts, and found 2"),
            ("1\n8 10\n", (2, 3), "too many"),
            (&many, (2, 121), "too many"),
        ],
    );
}

#[test]
fn an_endless_word_is_refused() {
    for byte in [0, b'0', b'7'] {
        assert!(problem("32233").solve(b"1\n".chain(std::io::repeat(byte))).is_err());
    }
}
