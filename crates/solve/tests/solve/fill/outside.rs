//! Whole games, with their pools.

use std::time::Duration;

use moonring::Budget;
use moonring::maze::{Filler, Flaw, Options, Pool, Reader, verify};
use moonring_testing::shared;

fn filler(game: &str, has_warp: bool) -> Filler {
    let levels = Reader::new().read(shared(&format!("maze/worlds/{game}.json")), &Budget::new());
    let pool = Pool::read(shared(&format!("maze/pools/{game}.json"))).unwrap();
    Filler::new(&levels.unwrap().remove(0).with_warp(has_warp), &pool, &Budget::new()).unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_seeds_of_whole_games_pass_an_audit_of_their_own() {
    let warped = "planets cave-story factorio prime samus-returns blank hunters fusion dread";
    let safe = warped.split(' ').map(|game| (game, true, &[][..]));
    let unwarped =
        ["planets", "cave-story", "factorio", "prime"].map(|game| (game, false, &[][..]));
    let trapped = ["echoes", "dread"].map(|game| (game, true, &[Flaw::SoftLock][..]));
    for (game, has_warp, allowed) in safe.chain(unwarped).chain(trapped) {
        let filler = filler(game, has_warp).with_allowed(allowed);
        for seed in 0..3 {
            let fill = filler.fill(seed, &Budget::new());
            let level = fill.level().unwrap().with_assume();
            assert!(verify(&level, fill.route().unwrap().as_str()).unwrap().is_valid());
            let budget = Budget::new().with_time_limit(Duration::from_mins(2));
            let audit = Options::new().with_quick(true).audit(&level, &budget);
            assert!(!allowed.is_empty() || audit.has(Flaw::SoftLock) == Ok(false), "{game} {seed}");
            let is_item = |at| fill.placement().unwrap().iter().any(|placed| placed.at == at);
            let unreachable = audit.unreachable_keys().unwrap();
            assert!(!unreachable.iter().any(|key| is_item(key.place().clone())), "{game} {seed}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_impossible_games_are_proved_so() {
    let stranded = ["blank", "hunters", "fusion", "echoes"].map(|game| (game, false, "trap"));
    let others = [("echoes", true, "trap"), ("am2r", true, "locations")];
    for (game, has_warp, cause) in stranded.into_iter().chain(others) {
        let fill = filler(game, has_warp).fill(0, &Budget::new());
        assert_eq!(
            (fill.status(), fill.obstacle().unwrap().cause),
            ("impossible", cause),
            "{game}"
        );
    }
}
