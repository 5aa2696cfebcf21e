//! `maze fill`.

use std::fs;

use serde_json::{Value, json};

use super::{maze, put};

const WORLD: &str = "fill examples/fill/world.json --pool examples/fill/pool.toml";
const TOWER: &str = "fill examples/fill/tower.tmx --legend examples/fill/tower.toml";

/// The first step can go into a pit, and the key has two places to be in.
const PIT: &str = r#"{"version": 2,
    "rooms": [{"name": "hall", "start": true}, {"name": "pit"}, {"name": "yard", "exit": true},
        {"name": "nook", "holds": {"bow": 1}}, {"name": "shelf", "holds": {"coin": 1}}],
    "passages": [{"from": "hall", "to": "pit", "one_way": true}, {"from": "hall", "to": "nook"},
        {"from": "hall", "to": "shelf"}, {"from": "hall", "to": "yard", "when": "bow"}]}"#;

fn place_of<'a>(seed: &'a Value, item: &str) -> &'a str {
    let placed = seed["placement"].as_array().unwrap().iter().find(|it| it["item"] == item);
    placed.unwrap()["at"].as_str().unwrap()
}

#[test]
fn seeds_keep_all_the_rules_at_once_and_do_not_depend_on_the_threads() {
    let run = maze(WORLD, &["--seed", "5", "--count", "60", "--json", "--strict", "-j", "1"], "");
    assert_eq!(run, maze(WORLD, &["--seed", "5", "--count", "60", "--json", "-j", "3"], ""));
    assert!(run.code == 0 && run.stderr.starts_with("60 seeds in "), "{run:?}");
    assert!(run.stderr.contains("`Bombs` is nearly always in one place: room `pit`, in 60"));
    let seeds = run.objects();
    assert_eq!(seeds[9], maze(WORLD, &["--seed", "14", "--json"], "").json());
    for seed in &seeds {
        assert_eq!(seed["placement"].as_array().unwrap().len(), 12);
        assert_eq!(place_of(seed, "Moon Relic"), "lake");
        assert!(["ridge", "crater", "dunes"].contains(&place_of(seed, "Morph Ball")));
        assert!(["lobby", "office", "store", "archive"].contains(&place_of(seed, "Key Card")));
        assert!(!["ridge", "crater", "dunes", "antenna"].contains(&place_of(seed, "Sun Relic")));
        assert_ne!(place_of(seed, "Health"), "grotto");
    }
}

#[test]
fn each_level_that_is_written_passes_its_audit_and_its_route() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("seeds");
    let run = maze(TOWER, &["--seed=0", "--count=5", "--json", "--out", out.to_str().unwrap()], "");
    assert_eq!(run.objects().len(), 5);
    for seed in run.objects() {
        let file = out.join(format!("seed-{}.json", seed["seed"]));
        let file = file.to_str().unwrap();
        assert_eq!(maze("audit --strict", &[file], "").code, 0);
        assert_eq!(maze("verify", &[file, "--route", seed["route"].as_str().unwrap()], "").code, 0);
    }
}

#[test]
fn an_output_replaces_only_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let level = put(&folder, "pit.json", PIT);
    let notes = put(&folder, "notes.json", "{\"mine\": 1}");
    for kept in [&level, &notes] {
        let before = fs::read(kept).unwrap();
        assert_eq!(maze("fill --warp", &[&level, "--out", kept], "").code, 2);
        assert_eq!(fs::read(kept).unwrap(), before);
    }
    let out = folder.path().join("seed.json");
    for _ in 0..2 {
        assert_eq!(maze("fill --warp", &[&level, "--out", out.to_str().unwrap()], "").code, 0);
    }
}

#[test]
fn a_trap_is_shown_with_the_three_ways_past_it() {
    let run = maze("fill --count 9", &[], PIT);
    let words = ["impossible", "hall pit", "--warp", "--accept", "--allow soft-lock"];
    assert!(run.code == 1 && words.iter().all(|word| run.stdout.contains(word)), "{run:?}");
    let refusal = maze("fill --count 9 --json", &[], PIT).json();
    assert_eq!([&refusal["cause"], &refusal["trap"]["to"]], ["trap", "pit"]);

    let folder = tempfile::tempdir().unwrap();
    let known = put(&folder, "known.json", &maze("audit --all-soft-locks --json", &[], PIT).stdout);
    for way in [&["--warp"][..], &["--accept", &known], &["--allow", "soft-lock"]] {
        assert_eq!(maze("fill", way, PIT).code, 0, "{way:?}");
    }
}

#[test]
fn an_earlier_placement_fits_in_a_pool_and_gets_its_spoiler() {
    let folder = tempfile::tempdir().unwrap();
    let first = maze("fill --warp --seed 3 --json", &[], PIT).json();
    let pool = json!({
        "version": 1,
        "locations": ["nook", "shelf"],
        "items": [{"name": "bow"}, {"name": "coin"}],
        "placed": first["placement"],
    });
    let pool = put(&folder, "pool.json", &pool.to_string());
    let again = maze("fill --warp --spoiler --json --pool", &[&pool], PIT).json();
    let at = place_of(&first, "bow");
    assert_eq!(again["placement"], first["placement"]);
    assert_eq!(again["playthrough"], json!([[{"at": at, "item": "bow"}]]));
    assert_eq!(again["required_locations"], json!([at]));
    assert_eq!(again["barren_regions"], json!([]));
}

#[test]
fn a_seed_that_rests_on_a_guess_is_unconfirmed() {
    let guessed = "fill examples/fill/tower.tmx --seed 1";
    let run = maze(guessed, &[], "");
    assert!(run.code == 3 && run.stdout.contains("tower.tmx: unconfirmed"), "{run:?}");
    let unconfirmed = maze(guessed, &["--json"], "").json();
    let assumed = maze(guessed, &["--json", "--assume"], "");
    assert_eq!((assumed.code, &assumed.json()["placement"]), (0, &unconfirmed["placement"]));
    assert_eq!(unconfirmed["unconfirmed"], true);
    assert_eq!(maze(guessed, &["--strict"], "").code, 2);
    // The boss key has one door, so it cannot matter whether it is spent.
    assert!(!unconfirmed["assumptions"].to_string().contains("`boss`"), "{unconfirmed}");
}

#[test]
fn a_bad_pool_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let pool = put(&folder, "pool.toml", "version = 1\nitems = []\nlocations = [\"nok\"]\n");
    let run = maze("fill --json --pool", &[&pool], PIT);
    assert_eq!((run.code, &run.json()["status"]), (2, &json!("error")));
    assert!(run.stderr.contains("pool.toml") && run.stderr.contains("`nook`"), "{run:?}");
}
