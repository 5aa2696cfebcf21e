use moonring::maze::Level;
use moonring_testing::maze::levels;

use super::{assert_fails, assert_survives_damage};

#[test]
fn every_level_reads_back_equal() {
    let random = (0..600).flat_map(|seed| {
        [levels::small(seed).level, levels::branching(seed).level, levels::logical(seed).level]
    });
    let read =
        ["@a", super::tiled::CRYPT, super::dot::CASTLE].map(|text| Level::parse(text).unwrap());
    for level in random.chain(read) {
        assert_eq!(Level::parse(&level.to_json()).unwrap(), level);
    }
}

#[test]
fn version_2_is_written_only_where_it_is_needed() {
    let version =
        |level: &Level| level.to_json().parse::<serde_json::Value>().unwrap()["version"].clone();
    let assuming = Level::parse(super::tiled::CRYPT).unwrap();
    assert!(!assuming.assumptions().is_empty());
    assert_eq!(version(&assuming), 1);
    assert_eq!(version(&assuming.clone().with_warp(true)), 2);
    assert_eq!(version(&assuming.with_goal(moonring::maze::Goal::EveryKey)), 2);
    assert_survives_damage(&super::logic::dungeon().to_json());
    assert_survives_damage(&Level::parse(super::logic::ROOMS).unwrap().to_json());
}

#[test]
fn the_first_version_stays_readable() {
    let stored = r#"{"moonring":"0.1.0","version":1,"name":null,"goal":"exit","goal_is_assumed":false,
        "remarks":[],"kinds":[["a",false]],"locks":[[[0,1]]],"starts":[0],"exits":[4],"keys":[[1,0]],
        "layout":{"grid":{"rows":["..#.."],"doors":[[3,0]],"portals":[]}}}"#;
    assert_eq!(Level::parse(stored), Level::parse("0a#A1"));
    assert_fails(Level::parse(&stored.replace("\"version\":1", "\"version\":4")), "newer moonring");
    assert_survives_damage(stored);
    assert_survives_damage(&Level::parse(super::dot::CASTLE).unwrap().to_json());
}
