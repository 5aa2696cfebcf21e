//! Every format as people save it, and what is said about bad files.

use moonring::xor::{Format, Matrix, MatrixFile, Wanted};
use moonring::{Budget, ErrorKind, Exhausted};
use moonring_core::Random;
use moonring_testing::xor::oracle::{self, KINDS, SIDES};
use moonring_testing::{as_people_save_it, cases};
use proptest::prelude::*;
use proptest::sample::select;

const FORMATS: [Format; 7] = [
    Format::Bits,
    Format::Pbm,
    Format::Mtx,
    Format::Alist,
    Format::Dimacs,
    Format::Npy,
    Format::Npz,
];

/// The rows 110 and 011.
const SPELLINGS: &[&str] = &[
    "110\n011\n",
    "2 3\n110\n011\n",
    "2 3\n1 1 0\n0 1 1\n10\n",
    "1,1,0\n0,1,1\n",
    "2,3,\n1, 1, 0,\n,,\n0, 1, 1,\n",
    "sep=;\n1;1;0\n0;1;1\n",
    "1,0;1,0;0,0\n0,0;1,0;1,0\n",
    "1\t1\t0\n0\t1\t1\n",
    "# by numpy\n1.000000000000000000e+00 1.000000000000000000e+00 0.000000000000000000e+00\n0 1.0 1e0\n",
    "[[1 1 0]\n [0 1 1]]\n",
    "\"1\",\"1\",\"0\"\nFALSE,TRUE,TRUE\n",
    "[[1, 1, 0], [0, 1, 1]]\n",
    "[\n  [\n    1,\n    1,\n    0\n  ],\n  [false, true,\n true]\n]\n",
    "[[1. 1.\n  0.]\n [0. 1.\n  1.]]\n",
    "array([[1, 1, 0],\n       [0, 1, 1]],\n      dtype=uint8)\n",
    "H = [1 1 0; 0,1,1];\n",
    "[1 1 0\n 0 1 1]\n",
    "[1 1 0]\n[0 1 1]\n",
    "[110]\n[011]\n",
    "{{1,1,0},{0,1,1}}\n",
    "[(1, 1, 0), (0, 1, 1)]\n",
    "Matrix(['110', '011'])\n",
    "c1,c2,c3\n1,1,0\n0,1,1\n",
    "x1 x2 x3\n1 1 0\n0 1 1\n",
    "p\tq\tnot r\n1\t1\t0\n0\t1\t1\n",
    "0,1,2\n1,1,0\n0,1,1\n",
    ",0,1,2\n0,1,1,0\n1,0,1,1\n",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,1,1\n",
    "error(0.1) D0 L0\nREPEAT[a#b] 1 { # twice\n  error(1e-3) D0 L1 ^ D1 L1\n  shift_detectors(1, 2) 1\n}\nerror(0.1) D0\n",
    "P1\n# a comment\n3 2\n1 1 0\n0 1 1\n",
    "P1 3 2 1100\n11\n",
    "%%MatrixMarket matrix coordinate integer general\n%% Field: GF(2)\n\n2 3 5\n1 1 1\n2 3 1\n1 3 0\n1 2 1\n2 2 1\n",
    "%%MatrixMarket MATRIX Coordinate pattern general\n2 3 4\n1 1\n1 2\n2 2\n2 3\n",
    "%%MatrixMarket matrix array real general\n2 3\n1.0\n0\n1\n1\n0\n1\n",
    "3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n2 3\n",
    "# a code\n 3  2\n2 2\n1 2 1\n2 2\n1\n2 1\n2\n2 1\n3 2\n",
    "c a system\np cnf 3 2\nx1 2 0\nx -2\n3 1 1 0\nc done\n",
    "p xnf 3 2\n1+2 0\n-2+3 0\n",
];

const FAULTS: &[(&str, &str)] = &[
    ("", "line 1, column 1: the file ends before the first row"),
    ("110\n01\n", "line 2, column 3: this row has 2 entries, but the first row has 3"),
    ("1 1\n0 1 1\n0 1\n", "line 2, column 5: this row has 3 entries"),
    ("110\n0é1\n", "line 2, column 2: `é` is not 0 or 1"),
    ("102\n011\n", "line 1, column 3: `2` is not 0 or 1"),
    ("1 0 2\n0 1 1\n", "line 1, column 5: `2` is not 0 or 1"),
    ("1 0 1 1\n0 01 1 0\n", "line 2, column 3: `01` is not 0 or 1"),
    ("1 0 1 1\n0 0.5 1 0\n", "line 2, column 3: `0.5` is not 0 or 1"),
    ("1,0,1,1\n0,,1,0\n", "line 2, column 3: an entry is missing"),
    (",0,1,1\n0,1,1,0\n", "line 1, column 1: an entry is missing"),
    ("#N/A,0,1\n0,1,1\n", "line 1, column 1: `#N/A` is not 0 or 1"),
    ("3 3\n110\n011\n", "line 4, column 1: the file ends before row 3 of the 3 that line 1"),
    ("2 3\n110\n0111\n", "line 3, column 4: this row has 4 entries, but line 1 announces 3"),
    ("2 3\n110\n011\n101\n", "line 4, column 1: this line is past the 2 rows"),
    ("10\n0\u{0}1\n", "line 2, column 2: a zero byte"),
    ("P1\n2 2\n1 0\n0 2\n", "line 4, column 3: `2` is not 0 or 1"),
    ("P1\n2 2\n1 0\n0\n", "the file ends before its last 1 pixel"),
    ("P1\n2 x\n", "line 2, column 3: expected the height"),
    ("P2\n1 1\n1\n1\n", "a bitmap starts with P1 or P4"),
    ("P4\n9 2\nabc", "the pixels end within row 2 of 2"),
    ("P4\r\n8 1\r\n ", "the file goes on after its 1 row"),
    ("3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 3\n2 3\n", "line 8, column 1: the two halves disagree"),
    ("3 2\n2 2\n1 2 1\n2 2\n1\n1 3\n", "line 6, column 3: row `3` is out of the range 1 to 2"),
    ("3 2\n2 2\n1 2 1\n2 2\n1\n1 1\n", "line 6, column 1: column 2 lists row 1 twice"),
    ("3 2\n2 2\n1 2 1\n2 2\n1\n1\n", "column 2 lists 1 row, but its weight is 2"),
    ("p cnf 2 2\nx1 2 0\n1 -2 0\n", "line 3, column 1: this is an ordinary clause"),
    ("p xnf 3 1\n1+2 3 0\n", "line 2, column 1: this is an ordinary clause"),
    ("p cnf 2 1\nx1 -0 0\n", "line 2, column 5: variable `0` is out of the range"),
    ("p cnf 2 1\nx1 2\n", "the 0 that closes its last clause"),
    ("p cnf 2\nx1 2 0\n", "line 1, column 8: expected the header"),
    ("[[1 0]\n [0 1 1]]\n", "line 2, column 8: row 2 has a length of 3, but the first has 2"),
    ("[[1 0 ... 0 1]]\n", "line 1, column 7: `...` stands for entries"),
    ("[[1 0]\n [0 1]\n", "the file ends before its closing `]`"),
    ("[[1 0]]]\n", "line 1, column 8: this bracket closes none"),
    ("[[[1]]]\n", "line 1, column 3: a matrix has 2 dimensions"),
    ("[[1,,0]]\n", "line 1, column 5: an entry is missing"),
    ("[[1;0],[0;1]]\n", "line 1, column 4: a semicolon ends a row"),
    ("[[1, 0], 1]\n", "some entries are within the brackets of a row"),
    ("[10, 11]\n", "line 1, column 2: `10` is not 0 or 1"),
    ("NA,NA\n0,1\n", "line 1, column 1: `NA` is not 0 or 1"),
    ("Parity checks\n1 0 1\n0 1 1\n1 1 0\n", "line 1, column 1: `Parity` is not 0 or 1"),
    ("a,b,c\n0,1\n", "line 1, column 1: `a` is not 0 or 1"),
    ("error(2) D0\n", "line 1, column 7: expected a probability"),
    ("error(0.1) D0 X1\n", "line 1, column 15: expected the likes of D0"),
    ("repeat 2 {\nerror(0.1) D0\n", "the file ends before the `}`"),
    ("error(0.1) D0\nCX 0 1\n", "line 2, column 1: `CX` is not in a detector error model"),
];

const MTX_FAULTS: &[(&str, &str)] = &[
    ("complex general\n1 1 0\n", "line 1, column 34: the field is complex"),
    ("integer general\n% Field: GF(7)\n1 1 0\n", "line 2, column 10: the field is `GF(7)`"),
    ("integer general\n% Field: GF(2^3)\n1 1 0\n", "the field is `GF(2^3)`"),
    ("integer general\n2 2 1\n1 1 -1\n", "line 3, column 5: `-1` is not 0 or 1"),
    ("integer general\n2 2 1\n0 1 1\n", "line 3, column 1: row `0` is out of the range"),
    ("integer general\n2 2 2\n1 1 1\n1 1 1\n", "line 4, column 1: row 1, column 1 is given twice"),
    ("integer general\n2 2 2\n1 1 1\n", "the file ends before entry 2 of 2"),
    ("integer general\n2 2 0\n1 1 1\n", "more entries than the size line announces"),
    ("integer general\n0 99999999999 0\n", "at most 4294967295"),
];

fn read(bytes: &[u8]) -> moonring::Result<Matrix> {
    let budget = Budget::new().with_memory_limit(64 << 20);
    Ok(MatrixFile::read(bytes, None, Wanted::Matrix, &budget)?.matrix)
}

fn check_round_trips(matrix: &Matrix) {
    for format in FORMATS {
        let mut file = Vec::new();
        matrix.write(&mut file, format).unwrap();
        let named = MatrixFile::read(&file[..], Some(format), Wanted::Matrix, &Budget::new());
        let named = named.map(|file| file.matrix);
        assert_eq!(named.as_ref(), Ok(matrix), "{format}");
        if format != Format::Alist || matrix.rows() * matrix.columns() > 0 {
            assert_eq!(read(&file).as_ref(), Ok(matrix), "{format}, detected");
        }
    }
    let tables = [Format::Csv, Format::Tsv, Format::Json, Format::Stim01, Format::AlistRows];
    for format in tables.into_iter().filter(|_| matrix.rows() * matrix.columns() > 0) {
        let mut file = Vec::new();
        matrix.write(&mut file, format).unwrap();
        let named = MatrixFile::read(&file[..], Some(format), Wanted::Matrix, &Budget::new());
        assert_eq!(&named.unwrap().matrix, matrix, "{format}");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn what_is_written_reads_back(
        rows in select(&SIDES[..12]), columns in select(&SIDES[..]), kind in 0..KINDS, seed: u64,
    ) {
        check_round_trips(&oracle::of_kind(kind, rows, columns, &mut Random::new(seed)));
    }
}

#[test]
fn every_tiny_matrix_reads_back() {
    for (rows, columns) in (0..5).flat_map(|rows| (0..4).map(move |columns| (rows, columns))) {
        for bits in 0..1 << (rows * columns).min(8) {
            check_round_trips(&oracle::from_fn(rows, columns, |r, c| {
                bits >> (r * columns + c) & 1 == 1
            }));
        }
    }
}

#[test]
fn rows_of_several_strips_cross_the_read_buffer() {
    let matrix = oracle::dense(101, 1600, &mut Random::new(1));
    for (how, file) in as_people_save_it(&matrix.to_string()) {
        assert_eq!(read(&file).as_ref(), Ok(&matrix), "{how}");
    }
}

#[test]
fn rows_longer_than_the_read_buffer() {
    check_round_trips(&oracle::from_fn(2, 70_000, |_, column| column % 1000 == 0));
}

#[test]
fn every_spelling_gives_the_same_matrix() {
    let expected = Matrix::from_words(2, 3, &[0b011, 0b110]);
    for clean in SPELLINGS {
        for (how, file) in as_people_save_it(clean) {
            assert_eq!(read(&file), expected, "{clean:?} with {how}");
        }
    }
    assert_eq!(read(b"P4 # raw\n3 2\n\xdf\x60"), expected);
    let lower = "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n";
    assert_eq!(lower.parse(), Matrix::from_words(2, 2, &[0b11, 0b01]));
}

#[test]
fn a_first_line_is_a_size_where_the_rest_agrees() {
    let identity = Matrix::identity(10).unwrap();
    for (text, shape) in [
        ("0 0\n", (0, 0)),
        ("2 0\n\n\n", (2, 0)),
        ("0 5\n", (0, 5)),
        ("1 0\n\n", (1, 0)),
        ("1 0\n", (1, 2)),
        ("1\n", (1, 1)),
        ("1\n0\n", (1, 1)),
        ("1\n0\n1\n", (3, 1)),
        ("1 1\n0\n", (1, 1)),
        ("1 1\n0\n1\n", (1, 1)),
        ("1 1\n0 1\n", (2, 2)),
        ("1 1 1\n0\n1\n", (1, 1)),
        ("1 0 0\n", (1, 3)),
        ("2 2\n1 0\n0 1\n1 1\n", (2, 2)),
        ("10\n01\n", (2, 2)),
        (&format!("10\n{identity}"), (10, 10)),
    ] {
        let matrix = read(text.as_bytes()).unwrap();
        assert_eq!((matrix.rows(), matrix.columns()), shape, "{text:?}");
    }
    for side in ["10", "1 0\n\n", "1\n0\n", "2 1\n1\n0\n"] {
        let sides = MatrixFile::read(side.as_bytes(), None, Wanted::Sides(2), &Budget::new());
        assert_eq!(sides.map(|file| file.matrix), Matrix::from_words(2, 1, &[1, 0]), "{side:?}");
    }
}

fn whole_file(text: &str) -> MatrixFile {
    MatrixFile::read(text.as_bytes(), None, Wanted::System, &Budget::new()).unwrap()
}

#[test]
fn one_pair_of_brackets_holds_a_row_a_column_or_rows() {
    let wrapped = |last: usize| format!("[{}\n {}]\n", "1 ".repeat(37).trim(), "0 ".repeat(last));
    for (text, shape, assumptions) in [
        ("[1;0;1]", (3, 1), 0),
        ("[1,0,1]", (1, 3), 0),
        ("[\n1,\n0,\n1\n]", (1, 3), 0),
        ("[]", (0, 0), 0),
        ("[[],[]]", (2, 0), 0),
        (&wrapped(5), (1, 42), 0),
        (&wrapped(37), (2, 37), 1),
    ] {
        let MatrixFile { matrix, assumptions: said, .. } = whole_file(text);
        assert_eq!(((matrix.rows(), matrix.columns()), said.len()), (shape, assumptions), "{text}");
    }
}

#[test]
fn what_is_assumed_is_said() {
    for clean in SPELLINGS {
        assert_eq!(whole_file(clean).assumptions, [""; 0], "{clean:?}");
    }
    for (text, rows, said) in [
        ("1\n0\n", "0\n", "put the size `2 1` above it"),
        ("   a  b\n0  1  0\n1  0  1\n", "10\n01\n", "taken as its label"),
        ("2 3\n2 2\n2 2\n1 2 1\n1 2\n2 3\n1 0\n1 2\n2 0\n", "10\n11\n01\n", "`alist-rows`"),
        ("x1 2 0\nx2 0\n", "11\n01\n", "there is no header"),
        ("p cnf 2 1\nx1 2 0\n-2 0\n", "11\n01\n", "`p cnf 2 2`"),
        ("p cnf 0 0\nx1 3 0\n", "101\n", "`p cnf 3 1`"),
        ("p cnf 3 9\nx1 0\n%\n0\n", "100\n", "`p cnf 3 1`"),
    ] {
        let file = whole_file(text);
        assert_eq!(file.matrix.to_string(), rows);
        assert!(file.assumptions.len() == 1 && file.assumptions[0].contains(said), "{file:?}");
    }
}

#[test]
fn a_unit_clause_is_an_equation() {
    let file = whole_file("p cnf 2 3\nx1 2 0\n-1 0\n2\n0\n");
    assert_eq!((file.matrix.to_string(), file.side), ("11\n10\n01\n".into(), "101".parse().ok()));
}

#[test]
fn a_detector_error_model_is_unrolled() {
    let file = whole_file(
        "repeat 2 {\n repeat 2 {\n  error(0.1) D0 D1\n  shift_detectors 1\n }\n error(0) D0 L0\n}\n\
         repeat 0 {\n error(0.1) D9\n}\nerror(0.5) D0 L1 ^ L0 L1\ndetector(1, 2) D1\n",
    );
    let rows = "1000000\n1100000\n0101000\n0001100\n0000101\n0000000\n";
    assert_eq!(file.matrix.to_string(), rows);
    assert_eq!(file.observables.unwrap().to_string(), "0000001\n0000000\n");
}

#[test]
fn a_damaged_array_is_read_or_refused_with_no_panic() {
    let mut random = Random::new(3);
    let mut refused = 0;
    for format in [Format::Npy, Format::Npz].repeat(1000) {
        let mut file = Vec::new();
        oracle::dense(3, 4, &mut random).write(&mut file, format).unwrap();
        let at = random.below(file.len());
        file[at] = *random.pick(b"\0\x01\xff09(),' SU");
        refused += usize::from(read(&file).is_err());
    }
    assert!((1000..2000).contains(&refused), "{refused}");
}

#[test]
fn a_fault_has_its_place_and_cause() {
    let plain = FAULTS.iter().map(|&(text, said)| (text.to_owned(), said));
    let mtx = |&(text, said)| (format!("%%MatrixMarket matrix coordinate {text}"), said);
    for (text, said) in plain.chain(MTX_FAULTS.iter().map(mtx)) {
        let error = read(text.as_bytes()).expect_err(&text).to_string();
        assert!(error.contains(said), "{text:?}: {error}");
    }
}

#[test]
fn a_huge_size_is_refused_from_its_header() {
    for text in [
        "900000000 900000000\n",
        "P4\n900000000 900000000\n",
        "%%MatrixMarket matrix coordinate integer general\n900000000000 900000000000 0\n",
        "900000000 900000000\n3 3\n3 3 3\n",
        "p cnf 900000000 900000000\n",
        "repeat 1000000000 {\nrepeat 1000000000000 {\nerror(0.1) D0\nshift_detectors 1\n}\n}\n",
        "repeat 1000000000000 {\nerror(0.1)\n}\n",
    ] {
        let kind = read(text.as_bytes()).unwrap_err().kind();
        assert_eq!(kind, ErrorKind::Exhausted(Exhausted::Memory), "{text:?}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_with_no_panic() {
    let mut random = Random::new(2);
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut file = random.pick(SPELLINGS).as_bytes().to_vec();
        for _ in 0..=random.below(3) {
            let at = random.below(file.len());
            let byte = *random.pick(b"0011249 \n\r,;#%x-.[]\"\xc3");
            match random.below(3) {
                0 => file[at] = byte,
                1 => file.insert(at, byte),
                _ => _ = file.remove(at),
            }
        }
        refused += usize::from(read(&file).is_err());
    }
    assert!((10_000..19_500).contains(&refused), "{refused}");
}
