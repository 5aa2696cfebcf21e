//! Other people's files, with answers found elsewhere.

use std::fs;

use moonring::Budget;
use moonring::xor::{MatrixFile, Wanted};
use moonring_testing::{shared, shared_table};

use crate::common::run;

#[test]
#[ignore = "reads outside data"]
fn every_recorded_answer() {
    for row in shared_table("xor/answers.tsv") {
        let path = shared(&format!("xor/{}", row[0]));
        let found = run(&["xor", "rank", path.to_str().unwrap(), "--json"], "").json();
        assert_eq!(["rows", "columns", "rank"].map(|key| found[key].to_string()), row[1..4]);
        if row[4] != "-" {
            let budget = Budget::new();
            let file = MatrixFile::open(&path, None, Wanted::System, &budget).unwrap();
            let MatrixFile { matrix, side: Some(side), .. } = file else {
                panic!("{row:?} has no right-hand side");
            };
            let answer = matrix.solve(&side, &budget).unwrap();
            assert!(answer.verify(&matrix, &side) && answer.is_solvable() == (row[4] == "yes"));
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn library_checkers_inverses_and_products() {
    for (command, example) in
        ["inverse", "product"].into_iter().flat_map(|c| [(c, 0), (c, 1), (c, 2)])
    {
        let problem = if command == "inverse" { "inverse_matrix" } else { "matrix_product" };
        let path = shared(&format!("xor/library-checker/{problem}_mod_2/example_0{example}.in"));
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        let found = run(&["xor", command, path.to_str().unwrap(), "--json"], "");
        if expected == "-1\n" {
            assert_eq!(found.code, 1);
        } else {
            assert_eq!(
                found.json()["matrix"],
                serde_json::json!(expected.lines().collect::<Vec<_>>())
            );
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn every_recorded_distance() {
    let path = |name: &str| shared(&format!("xor/distance/{name}")).display().to_string();
    let check = |arguments: &[&str], known: &str| {
        let found = run(&[&["xor", "distance", "--json"], arguments].concat(), "").json();
        assert!(
            found["proved"] == true && found["distance"] == known.parse::<u64>().unwrap(),
            "{arguments:?} {found}"
        );
    };
    for row in shared_table("xor/distance/answers.tsv") {
        let [x, z] = ["x", "z"].map(|kind| path(&format!("{}-{kind}.mtx", row[0])));
        check(&[&x, "--modulo", &z, "--css"], &row[3]);
        let logicals = run(&["xor", "kernel", &x, "--modulo", &z, "--json"], "").json();
        assert_eq!(["columns", "rows"].map(|key| logicals[key].to_string()), row[1..3]);
    }
    for known in ["3", "5"] {
        check(&[&path(&format!("surface-{known}.dem"))], known);
    }
    let found = run(
        &["xor", "solve", &path("syndrome-200.txt"), "--fewest", "--stop-at", "26", "--json"],
        "",
    );
    assert!(found.json()["weight"].as_u64().unwrap() <= 26);
}

#[test]
#[ignore = "reads outside data"]
fn the_distance_of_each_circuit() {
    for (name, known) in [
        ("midout5.dem", 3),
        ("midout9.dem", 5),
        ("superdense5.dem", 5),
        ("bb72.dem", 6),
        ("many-rounds.dem", 3),
        ("five-qubit.txt", 3),
    ] {
        let path = shared(&format!("xor/circuits/{name}")).display().to_string();
        let found = run(&["xor", "distance", &path, "--json"], "").json();
        assert!(found["proved"] == true && found["distance"] == known, "{name} {found}");
    }
}
