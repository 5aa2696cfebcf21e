//! Solving 1194.

use moonring_testing::as_people_save_it;

use crate::common::run;
use crate::{assert_refused, problem};

#[test]
fn the_eight_samples() {
    for (sample, answer) in [
        ("1 7/f0.F..1", "7\n"),
        ("5 5/....1/#1###/.1.#0/....A/.1.#.", "-1\n"),
        ("7 8/a#c#eF.1/.#.#.#../.#B#D###/0....F.1/C#E#A###/.#.#.#../d#f#bF.1", "55\n"),
        ("3 4/1..0/###./1...", "3\n"),
        ("3 5/..0../.###./..1.A", "6\n"),
        ("4 5/0..../.#B#A/.#.#./b#a#1", "19\n"),
        ("1 11/c.0.C.C.C.1", "12\n"),
        ("3 6/###.../#0A.1a/###...", "-1\n"),
    ] {
        let run = run(&["judge", "solve", "1194"], sample.replace('/', "\n") + "\n");
        assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, answer, ""));
    }
}

#[test]
fn a_level_reads_however_it_was_saved() {
    for (way, bytes) in as_people_save_it("4 5\n0....\n.#B#A\n.#.#.\nb#a#1\n") {
        assert_eq!(problem("1194").solve(&bytes[..]).unwrap(), "19\n", "{way}");
    }
}

#[test]
fn rows_that_look_like_numbers_are_rows() {
    assert_eq!(problem("1194").solve(&b"3 1\n1\n0\n1\n"[..]).unwrap(), "1\n");
    assert_eq!(problem("1194").solve(&b"2 2\n11\n01\n"[..]).unwrap(), "1\n");
}

#[test]
fn bad_input_is_refused_with_its_place() {
    assert_refused(
        "1194",
        &[
            ("", (1, 1), "empty"),
            ("1 2\n0\0", (2, 2), "binary"),
            ("f0.F..1\n", (1, 1), "size line"),
            ("2\n01\n", (1, 2), "number of columns"),
            ("1 2 3\n01\n", (1, 5), "two numbers"),
            ("0 2\n", (1, 1), "1 to 50"),
            ("1 51\n01\n", (1, 3), "1 to 50"),
            ("99999999999999999999999 4000000000\n", (1, 1), "too large"),
            ("2 3\n0.1\n..\n", (3, 3), "this row has 2 cells"),
            ("\n1 3\n  0.1.\n", (3, 6), "this row has 4 cells"),
            ("3 2\n01\n..\n", (4, 1), "says 3 rows"),
            ("1 2\n01\n..\n", (3, 1), "there are more"),
            ("1 3\n0g1\n", (2, 2), "unknown glyph `g`"),
            ("1 3\n@.1\n", (2, 1), "unknown glyph `@`"),
            ("1 3\n0\u{1b}1\n", (2, 2), "`\\u{1b}`"),
            ("2 2\n01\n.0\n", (3, 2), "second start"),
            ("1 2\n.1\n", (1, 1), "no start"),
            ("1 2\n0a\n", (1, 1), "no exit"),
        ],
    );
}

#[test]
fn an_endless_input_is_refused() {
    for byte in [0, b' ', b'7'] {
        assert!(problem("1194").solve(std::io::repeat(byte)).is_err());
    }
}
