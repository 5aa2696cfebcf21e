//! `moonring xor`: its JSON, its exit codes and its files.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{moonring, run};

pub(crate) fn answer(command: &str, input: &str) -> (i32, Value) {
    let arguments: Vec<_> =
        ["xor"].into_iter().chain(command.split(' ')).chain(["--json"]).collect();
    let run = run(&arguments, input);
    (run.code, run.json())
}

#[test]
fn subsets_at_any_width() {
    let found =
        |indices: &[usize]| (0, json!({ "possible": true, "indices": indices, "fewest": false }));
    assert_eq!(answer("subset --target 10", "9 0x5,0b11 # three"), found(&[0, 2]));
    assert_eq!(
        answer("subset --target 0x10000000000000001", "1 18446744073709551616"),
        found(&[0, 1])
    );
    let refuted = |mask: &str| (1, json!({ "possible": false, "certificate": mask }));
    assert_eq!(answer("subset --target 1", "3 6"), refuted("0x7"));
    assert_eq!(answer("subset --target 0x10000000000000000", "3"), refuted("0x10000000000000000"));
    let fewest = json!({ "possible": true, "indices": [0, 3], "fewest": true });
    assert_eq!(answer("subset --target 7 --fewest", "1 2 4 6"), (0, fewest));
    let largest = json!({ "largest": "0xf", "indices": [0, 1, 2], "rank": 3 });
    assert_eq!(answer("largest", "9 5 3"), (0, largest));
}

#[test]
fn numbers_as_programs_print_them() {
    for text in [
        "3.000000000000000000e+00\n6.000000000000000000e+00\n",
        "\"3\",\"6\"",
        "sep=;\n3,0;6,00\n",
        "[3, 6]",
        "[3. 0.6e1]",
        "3,6",
        "3, # one\n+6 #two",
    ] {
        let found = json!({ "possible": true, "indices": [0, 1], "fewest": false });
        assert_eq!(answer("subset --target 5", text), (0, found), "{text}");
    }
}

#[test]
fn an_assumption_leaves_the_answer_unconfirmed_until_it_is_accepted() {
    for (command, input, said) in [
        ("rank", "1\n0\n", "taken as the size"),
        ("subset --target 1010", "1100\n0110\n", "taken as decimal"),
        ("subset --target 1", "1 1 0\n0 1 1\n", "taken as decimal"),
        ("largest", "value\n3\n", "taken as a header"),
        ("largest", "1.23457E+11\n", "may be rounded"),
        ("solve", "x1 2 0\n", "no header"),
        ("kernel", "x1 2 0\n", "no header"),
        ("largest", "1,000\n2,500\n", "thousands"),
        ("largest", "12,345,678 9\n", "thousands"),
        ("largest", "7\n2.000\n", "thousands"),
        ("largest", "7\n2 048\n", "thousands"),
        ("distance", "2 3\n2 2\n2 2\n1 2 1\n1 2\n2 3\n1 0\n1 2\n2 0\n", "rows first"),
    ] {
        let listed = answer(command, input).1["assumptions"].to_string();
        assert!(listed.starts_with("[\"standard input: ") && listed.contains(said), "{listed}");
        let arguments: Vec<_> = ["xor"].into_iter().chain(command.split(' ')).collect();
        let plain = run(&arguments, input);
        assert!(
            plain.code == 3 && plain.stdout.trim_start_matches("# ").starts_with("unconfirmed"),
            "{plain:?}"
        );
        let accepted = run(&[&arguments[..], &["--assume"]].concat(), input);
        assert!(accepted.code < 2 && !accepted.stdout.contains("unconfirmed"), "{accepted:?}");
        let strict = run(&[&arguments[..], &["--strict"]].concat(), input);
        assert!(strict.code == 2 && strict.stderr.contains(said) && plain.stderr.contains(said));
    }
}

#[test]
fn a_rank_goes_to_a_file_but_not_over_the_matrix() {
    let folder = tempfile::tempdir().unwrap();
    let [matrix, rank] = ["matrix", "rank"].map(|name| folder.path().join(name));
    fs::write(&matrix, "110\n011\n101\n").unwrap();
    moonring(&["xor", "rank"]).arg(&matrix).arg("--out").arg(&matrix).assert().code(2);
    moonring(&["xor", "rank"]).arg(&matrix).arg("--out").arg(&rank).assert().success();
    assert_eq!(fs::read_to_string(rank).unwrap(), "2\n");
}

#[test]
fn the_right_factor_is_listed_among_the_arguments() {
    let help = run(&["xor", "product", "--help"], "").stdout;
    assert!(help.find("The right factor").unwrap() < help.find("Options:").unwrap(), "{help}");
}

#[test]
fn each_matrix_command() {
    let singular = "110\n011\n101\n";
    assert_eq!(answer("rank", singular), (0, json!({ "rows": 3, "columns": 3, "rank": 2 })));
    for (command, input, rows) in [
        ("echelon", singular, json!(["101", "011", "000"])),
        ("kernel", singular, json!(["111"])),
        ("kernel", "10\n01\n", json!([])),
        ("transpose", "0 2\n", json!(["", ""])),
        ("inverse", "11\n01\n", json!(["11", "01"])),
        ("product", "1 2 3\n11\n101\n110\n", json!(["011"])),
        ("product - examples/xor/matrix.txt", "110\n", json!(["1101"])),
    ] {
        let (code, object) = answer(command, input);
        assert_eq!((code, &object["matrix"]), (0, &rows), "{command}");
    }
    let (_, object) = answer("echelon --transform", "01\n11\n");
    assert_eq!((&object["pivots"], &object["transform"]), (&json!([0, 1]), &json!(["11", "10"])));
    let refuted = json!({ "matrix": null, "rank": 2, "certificate": [0, 1, 2] });
    assert_eq!(answer("inverse", singular), (1, refuted));
}

#[test]
fn systems_with_their_sides_from_anywhere() {
    let solved =
        json!({ "solvable": true, "solution": "010", "nullity": 1, "rank": 2, "kernel": ["111"] });
    assert_eq!(answer("solve --kernel", "3 3\n101\n011\n110\n011\n"), (0, solved));
    let (code, object) = answer("solve examples/xor/triangle.cnf", "");
    assert_eq!((code, &object["certificate"]), (1, &json!([0, 2, 3])));
    let by_rhs = |sides| answer("solve examples/xor/matrix.txt --rhs -", sides);
    assert_eq!(by_rhs("101").1["solution"], "1000");
    assert_eq!(by_rhs("10\n01\n11\n").1["solutions"], json!(["1000", "0100"]));
    assert_eq!(by_rhs("11\n01\n11\n").1["side"], 1);
}

#[test]
fn distances_and_logical_operators() {
    let steane = "examples/xor/steane.txt";
    let proved = |witness: &[usize]| json!({ "distance": witness.len(), "proved": true, "lower_bound": witness.len(), "witness": witness });
    assert_eq!(answer("distance", "110\n011\n"), (0, proved(&[0, 1, 2])));
    assert_eq!(
        answer("distance", "error(0.1) D0\nerror(0.1) D0\nerror(0.1) D0 L0\n"),
        (0, proved(&[0, 2]))
    );
    assert_eq!(answer("distance examples/xor/repetition.dem", "").1["distance"], 3);
    assert_eq!(answer(&format!("distance {steane} --observables -"), "1111111").1["distance"], 3);
    let (code, object) =
        answer(&format!("distance {steane} --css --modulo -"), "1010101\n0110011\n");
    assert_eq!((code, &object["witness"], &object["swapped"]), (0, &json!([3]), &json!(true)));
    let none = json!({ "distance": null, "proved": true, "lower_bound": null, "witness": null });
    assert_eq!(answer("distance", "10\n01\n"), (1, none));
    assert_eq!(
        answer(&format!("kernel {steane} --modulo {steane}"), "").1["matrix"],
        json!(["1110000"])
    );

    let hard = moonring_testing::xor::oracle::dense(100, 200, &mut moonring_core::Random::new(1))
        .to_string();
    let (code, object) = answer("distance --time-limit 0.2", &hard);
    assert_eq!((code, &object["proved"], &object["reason"]), (3, &json!(false), &json!("time")));
    assert_eq!(object["distance"], object["witness"].as_array().unwrap().len());
}

#[test]
fn the_fewest_ones_for_one_side_or_many() {
    let decode = |sides| answer("solve examples/xor/steane.txt --fewest --rhs -", sides).1;
    let one = json!({ "solvable": true, "solution": "0000001", "weight": 1, "fewest": true, "nullity": 4, "rank": 3 });
    assert_eq!(decode("111"), one);
    let many = decode("10\n10\n00\n");
    assert_eq!(
        (&many["solutions"], &many["weight"]),
        (&json!(["0010000", "0000000"]), &json!([1, 0]))
    );

    let hard = moonring_testing::xor::oracle::dense(100, 200, &mut moonring_core::Random::new(1));
    let hard = format!("100 200\n{hard}{}", "10".repeat(50));
    for (flags, exit) in
        [("--time-limit 0.2", 3), ("--time-limit 0.2 --stop-at 18", 3), ("--stop-at 35", 0)]
    {
        let (code, object) = answer(&format!("solve --fewest {flags}"), &hard);
        assert_eq!((code, &object["fewest"]), (exit, &json!(false)), "{flags}");
    }
}

#[test]
fn bad_input_is_exit_2_with_its_cause() {
    for (command, input, said) in [
        ("subset --target 1", "1\n2 -3\n", "standard input: line 2, column 3: `-3` is not a whole"),
        ("subset --target 1", "3,#N/A,12", "line 1, column 3: `#N/A` is not a whole"),
        ("subset --target 1", "3\n#DIV/0!\n", "line 2, column 1: `#DIV/0!` is not a whole"),
        ("subset --target 1", "3,5;6", "`3,5` is not a whole"),
        ("subset --target 1", "1.8e19", "keeps only 53 bits"),
        ("subset --target 1", "", "the file ends before the first number"),
        ("subset --target 0x", "1", "`0x` is not a whole number"),
        ("rank nowhere.txt", "", "nowhere.txt: "),
        ("rank --format mtx", "110\n", "expected a banner"),
        ("solve", "110\n011\n", "there is no right-hand side"),
        ("solve examples/xor/matrix.txt --rhs -", "10", "is 1 x 2, but the matrix has 3 rows"),
        ("solve --rhs -", "1", "only one of the files"),
        ("solve --stop-at 3", "1", "--fewest"),
        ("distance --css", "1", "--modulo"),
        (
            "distance --modulo examples/xor/steane.txt",
            "110",
            "have 3 columns, but those of the second have 7",
        ),
        (
            "kernel --modulo examples/xor/steane.txt",
            "110",
            "standard input and examples/xor/steane.txt: ",
        ),
        (
            "distance --css --modulo examples/xor/steane.txt",
            "1010000",
            "row 1 of the first matrix and row 2 of",
        ),
        (
            "distance --modulo examples/xor/steane.txt",
            "error(0.1) D0 L0",
            "has its own observables",
        ),
        ("inverse", "110\n011\n", "only a square matrix"),
        ("product", "110\n011\n", "name a second file"),
    ] {
        let run = run(&["xor"].into_iter().chain(command.split(' ')).collect::<Vec<_>>(), input);
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(said), "{run:?}");
    }
}

#[test]
fn a_limit_is_exit_3() {
    let unknown = |reason: &str| (3, json!({ "status": "unknown", "reason": reason }));
    assert_eq!(answer("rank --memory-limit 10", "p cnf 9000000 9000000\n"), unknown("memory"));
    assert_eq!(answer("rank --time-limit 0", "110\n011\n"), unknown("time"));
}

#[test]
fn the_time_limit_cuts_long_output_and_leaves_whole_json() {
    // Nobody reads the 16 MB of this kernel until the time is up.
    let late = |arguments: &str| {
        let mut child = Command::new(env!("CARGO_BIN_EXE_moonring"));
        child.args(["xor"].into_iter().chain(arguments.split(' '))).args(["--time-limit", "2"]);
        let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"p cnf 4000 1\nx1 2 0\n").unwrap();
        child
    };
    let children = ["kernel --json", "solve --kernel"].map(late);
    std::thread::sleep(Duration::from_secs(3));
    let [json, plain] =
        children.map(|child| crate::common::in_time(|| child.wait_with_output()).unwrap());
    assert_eq!([json.status.code(), plain.status.code()], [Some(3); 2]);
    let object: serde_json::Value = serde_json::from_slice(&json.stdout).unwrap();
    assert_eq!((&object["status"], &object["reason"]), (&json!("unknown"), &json!("time")));
    let rows = object["matrix"].as_array().unwrap();
    assert!(rows.len() < 3999 && rows.iter().all(|row| row.as_str().unwrap().len() == 4000));
}

#[test]
fn out_writes_the_format_of_its_extension_and_spares_the_input() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [
        ("a.txt", "10"),
        ("a.pbm", "P4"),
        ("a.mtx", "%%"),
        ("a.alist", "2 3"),
        ("a.csv", "1,0"),
        ("a.json", "[[1,0]"),
        ("a.mtx.gz", "\x1f"),
    ] {
        let path = folder.path().join(name).display().to_string();
        assert_eq!(run(&["xor", "transpose", "--out", &path], "110\n011\n").code, 0);
        assert!(fs::read(&path).unwrap().starts_with(start.as_bytes()));
        assert_eq!(run(&["xor", "kernel", &path, "--out", &path], "").code, 2);
        assert_eq!(run(&["xor", "transpose", &path], "").stdout, "110\n011\n");
    }
}

#[test]
fn a_name_gets_the_format_that_it_promises_or_a_refusal() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str| {
        let path = folder.path().join(name);
        (run(&["xor", "transpose", "--out", path.to_str().unwrap()], "110\n011\n").code, path)
    };
    for name in ["a.xlsx", "a.dem", "a.mtx.xz", "a.png.gz"] {
        let (code, path) = write(name);
        assert!(code == 2 && !path.exists(), "{name}");
    }
    for name in
        ["a", "a.csv", "a.json", "a.pbm", "a.mtx", "a.alist", "a.cnf", "a.npy", "a.npz", "a.gz"]
    {
        assert_eq!([write(name).0, write(name).0], [0, 0], "{name}");
        fs::write(folder.path().join(name), "3 3\n###\n0.1\n###\n").unwrap();
        assert_eq!(write(name).0, 2, "{name}");
    }
}

#[test]
fn an_echelon_form_keeps_its_right_hand_side() {
    let unsolvable = "p cnf 2 3\nx1 2 0\nx1 0\nx2 0\n";
    let reduce = |format| run(&["xor", "echelon", "--out-format", format], unsolvable);
    for format in ["dimacs", "bits"] {
        assert_eq!(answer("solve", &reduce(format).stdout).0, 1, "{format}");
    }
    assert!(reduce("mtx").code == 2 && reduce("mtx").stderr.contains("right-hand side"));
    let side = |flags| answer(flags, "2 2\n11\n01\n01\n").1["side"].clone();
    assert_eq!([side("echelon"), side("echelon --transform")], ["11", "11"]);
}

#[test]
fn stims_files_have_a_side_in_each_row() {
    let folder = tempfile::tempdir().unwrap();
    let model = "error(0.1) D0 L0\nerror(0.1) D0 D1\nerror(0.1) D1 D2\nerror(0.1) D2\n";
    let solve = |name: &str, shots: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, shots).unwrap();
        run(&["xor", "solve", "--fewest", "--json", "--rhs", path.to_str().unwrap()], model)
    };
    for found in [solve("a.01", b"110\n000\n000\n"), solve("a.b8", &[3, 0, 0])] {
        assert_eq!((found.code, &found.json()["solutions"]), (0, &json!(["0100", "0000", "0000"])));
        assert!(found.stderr.contains("probabilities"));
    }
    assert_eq!(solve("a.txt", b"110\n000\n").json()["solutions"], json!(["0100", "0000"]));
    assert_eq!(solve("a.txt", b"110\n000\n000\n").code, 3);
    assert_eq!([solve("a.01", b"11\n00\n00\n").code, solve("a.b8", &[8]).code], [2, 2]);
}

#[test]
fn the_back_end_can_be_forced() {
    let rank = |name| {
        let mut command = moonring(&["xor", "rank", "examples/xor/hamming.alist"]);
        command.env("MOONRING_SIMD", name).output().unwrap()
    };
    let all = moonring_xor::backends();
    for name in all.into_iter().filter(|name| !name.starts_with("model")) {
        assert_eq!(rank(name).stdout, b"rank 3 (3 x 7)\n", "{name}");
    }
    let refused = rank("mmx");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("MOONRING_SIMD is `mmx`"));
    for area in [&["maze", "solve"][..], &["game", "rig", "8", "10"]] {
        let refused = moonring(area).env("MOONRING_SIMD", "mmx").assert().code(2);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("is `mmx`"));
    }
}

#[test]
fn decoding_heeds_the_probabilities_and_keeps_its_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (name, text) in [
        ("model.dem", "error(0.2) D0 L0\nerror(0.2) D1\nerror(0.001) D0 D1\n"),
        ("checks.txt", "101\n011\n"),
        ("chances.csv", "\u{feff}0.001, 0.001,\r\n2e-1 # the pair\r\n"),
        ("commas.txt", "0,001\n"),
        ("actual.01", "1\n1\n"),
    ] {
        fs::write(path(name), text).unwrap();
    }
    let decode = |model: &str, more: &[&str], shots: &str| {
        run(&[&["xor", "decode", &path(model), "--shots", "-"], more].concat(), shots)
    };
    let found = decode("model.dem", &["--json"], "11\n").json();
    assert_eq!([&found["errors"], &found["observables"]], [&json!([0, 1]), &json!("1")]);
    assert!((found["cost"].as_f64().unwrap() - 16_f64.ln()).abs() < 1e-9);
    let found = decode("checks.txt", &["--json", "--probabilities", &path("chances.csv")], "11\n");
    assert_eq!((found.code, &found.json()["errors"]), (0, &json!([2])));

    let actual = path("actual.01");
    let counted = decode("model.dem", &["--actual", &actual, "--out", &path("out.01")], "10\n01\n");
    assert!(counted.stdout.contains("1 logical error, a rate of 5.00e-1"), "{counted:?}");
    assert_eq!(fs::read_to_string(path("out.01")).unwrap(), "1\n0\n");
    for (model, more, shots, said) in [
        ("model.dem", &["--actual", &actual, "--out", &actual][..], "10\n01\n", "input"),
        ("model.dem", &["--actual", &actual], "10\n", "2 rows for 1 shot"),
        ("model.dem", &[], "101\n", "each shot has 3 bits"),
        ("checks.txt", &[], "11\n", "--probabilities"),
        ("checks.txt", &["--probabilities", &path("commas.txt")], "11\n", "decimal point"),
    ] {
        let refused = decode(model, more, shots);
        assert!(refused.code == 2 && refused.stderr.contains(said), "{refused:?}");
    }
}

#[test]
fn pauli_strings_circuits_and_stacks_are_told_apart() {
    let (code, found) = answer("distance --count", "# four qubits\n+XXXX\n-Z Z Z Z\n");
    assert_eq!((code, &found["distance"], &found["count"]), (0, &json!(2), &json!(18)));
    assert_eq!(answer("rank", "X,Y,Z\n1,0,1\n0,1,1\n").1["columns"], 3);
    assert_eq!(answer("rank --stack 2", "110\n011\n101\n101\n"), (0, json!({ "ranks": [2, 1] })));
    for (input, said) in [
        ("XZZX\nXZQX\n", "`Q` is not I, X, Y or Z"),
        ("XZZX\nXZX\n", "3 qubits"),
        ("R 0\nX_ERROR(0.1) 0\nM 0\nDETECTOR rec[-1]\n", "stim analyze_errors"),
    ] {
        let refused = run(&["xor", "distance"], input);
        assert!(refused.code == 2 && refused.stderr.contains(said), "{refused:?}");
    }
}
