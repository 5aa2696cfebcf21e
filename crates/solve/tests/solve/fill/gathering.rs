//! Worlds like a randomizer's, with many a `not`: the quick proofs and `reach`, against all states.

use std::collections::BTreeSet;

use moonring::Budget;
use moonring::maze::{Filler, Flaw, GraphBuilder, Level, Place, PlacedItem, Pool, audit, verify};
use moonring_testing::Random;
use serde_json::json;

use super::states::States;

const ROOMS: usize = 9;
const KINDS: [&str; 4] = ["a", "b", "c", "d"];

fn room(number: usize) -> String {
    format!("r{number}")
}

fn condition(random: &mut Random, depth: usize, has_not: bool) -> String {
    if depth > 0 && random.chance(1, 2) {
        let [one, other] = [(); 2].map(|()| condition(random, depth - 1, has_not));
        return format!("({one} {} {other})", random.pick(&["and", "or", "or"]));
    }
    let not = if has_not && random.chance(1, 3) { "not " } else { "" };
    format!("{not}{} {}", 1 + usize::from(random.chance(1, 6)), random.pick(&KINDS))
}

/// Rooms that all hang together, with no keys yet.
fn rooms(random: &mut Random, has_not: bool) -> GraphBuilder {
    let mut rooms = GraphBuilder::new();
    rooms.start("r0");
    for number in 1..ROOMS + 3 {
        let to = room(if number < ROOMS { number } else { random.below(ROOMS) });
        let from = room(random.below(number.min(ROOMS)));
        let when = if random.chance(1, 2) { condition(random, 2, has_not) } else { "true".into() };
        if from == to {
            continue;
        }
        if random.chance(1, 4) {
            rooms.one_way_when(&from, &to, &[], &when);
        } else {
            rooms.passage_when(&from, &to, &[], &when);
        }
    }
    rooms
}

#[test]
fn a_fixed_placement_is_given_out_just_if_it_is_sound() {
    let mut counts = [[0; 2]; 2];
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let mut rooms = rooms(random, true);
        let mut places: Vec<usize> = (1..ROOMS).collect();
        random.shuffle(&mut places);
        let keys: Vec<_> = places.iter().zip(["a", "b", "c", "d", "a", "b"]).collect();
        for &(&at, kind) in &keys {
            _ = rooms.key(&room(at), kind);
        }
        match random.below(3) {
            0 => rooms.exit(&room(places[6])),
            1 => rooms.key(&room(places[6]), "end").win("end"),
            _ => rooms.win(&format!("c and {}", condition(random, 1, true))),
        };
        let level = rooms.build().unwrap().with_warp(random.chance(3, 4)).with_assume();
        let states = States::of(&level).unwrap();

        // Only the first key is the pool's, so only it must be within reach.
        let at = room(places[0]);
        let pool = json!({"version": 1, "locations": [at], "items": [{"name": "a"}]});
        let pool = Pool::parse(&pool.to_string()).unwrap();
        let filler = Filler::new(&level, &pool, &Budget::new()).unwrap();
        let is_reached = states.places.contains(&Place::Room(at));
        let cases = [(&[][..], states.is_safe), (&[Flaw::SoftLock], states.can_be_won)];
        for (allowed, is_good) in cases {
            let fill = filler.clone().with_allowed(allowed).fill(seed, &Budget::new());
            let expected = if is_good && is_reached { "filled" } else { "impossible" };
            assert_eq!(fill.status(), expected, "{allowed:?} {}", level.to_json());
            assert!(fill.route().is_none_or(|it| verify(&level, it.as_str()).unwrap().is_valid()));
        }
        counts[usize::from(states.can_be_won)][usize::from(states.is_safe)] += 1;
    }
    assert!(counts[0][0] > 150 && counts[1].iter().all(|&count| count > 150), "{counts:?}");
}

#[test]
fn reach_is_what_walks_reach_with_those_keys_and_no_others() {
    let mut partial = 0;
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let mut rooms = rooms(random, true);
        rooms.spent("small").exit("beyond");
        for number in 0..4 {
            let door = rooms.door([("small", 1 + u32::from(random.chance(1, 4)))]);
            rooms.passage(&room(random.below(ROOMS + number)), &room(ROOMS + number), &[door]);
        }
        let kinds = KINDS.into_iter().chain(["small"]);
        let mut holding: Vec<_> = kinds.map(|kind| (kind, random.below(3) as u32)).collect();

        let mut in_hand = rooms.clone();
        for &(kind, count) in &holding {
            (0..count).for_each(|_| _ = in_hand.key("r0", kind));
        }
        let expected = States::of(&in_hand.build().unwrap()).unwrap().places;
        // The level has fewer keys than may be held, and they lie elsewhere.
        for (kind, _) in &holding {
            _ = rooms.key(&room(random.below(ROOMS)), kind);
        }
        holding.retain(|held| held.1 > 0);
        let filler = Filler::new(&rooms.build().unwrap(), &Pool::own_keys(), &Budget::new());
        let reach = filler.unwrap().reach(holding).unwrap();
        assert_eq!(reach.places().collect::<BTreeSet<_>>(), expected, "{seed}");
        assert!(expected.iter().all(|place| reach.contains(place)) && !reach.has_goal());
        partial += usize::from((2..ROOMS + 4).contains(&expected.len()));
    }
    assert!(partial > 500, "{partial}");
}

#[test]
fn reach_picks_up_what_is_placed_and_refuses_unknown_names() {
    let level = Level::parse("a0.A.b.B.1").unwrap();
    let filler = Filler::new(&level, &Pool::own_keys(), &Budget::new()).unwrap();
    let placed = [PlacedItem::new(Place::Cell(0, 5), "b")];
    assert!(filler.reach_with_placed([("a", 1)], &placed).unwrap().has_goal());
    assert!(!filler.reach_with_placed([], &placed).unwrap().has_goal());
    assert!(filler.reach([("bombs", 1)]).unwrap_err().message().contains("`bombs` is neither"));
    let astray = [PlacedItem::new(Place::Cell(0, 2), "b")];
    assert!(
        filler.reach_with_placed([], &astray).unwrap_err().message().contains("not a location")
    );
}

/// Too many items for blind shuffles: a corridor of locks, and pits that only one item leads out of.
#[test]
fn lessons_find_what_luck_would_not() {
    const PITS: usize = 6;
    let mut rooms = GraphBuilder::new();
    rooms.start("hall 0").exit("hall 14");
    for number in 0..14 {
        let [hall, next] = [number, number + 1].map(|number| format!("hall {number}"));
        let kind = format!("lock{number}");
        rooms.passage_when(&hall, &next, &[], &kind).key(&format!("nook {number}"), &kind);
        rooms.passage(&hall, &format!("nook {number}"), &[]);
        rooms
            .passage(&hall, &format!("shelf {number}"), &[])
            .key(&format!("shelf {number}"), "coin");
        if number < PITS {
            let [pit, rope] = ["pit", "rope"].map(|name| format!("{name}{number}"));
            rooms.one_way("hall 0", &pit, &[]).one_way_when(&pit, "hall 0", &[], &rope);
            rooms.key(&pit, &rope);
        }
    }
    let filler = Filler::new(&rooms.build().unwrap(), &Pool::own_keys(), &Budget::new()).unwrap();
    let mut fills = Vec::new();
    let variety = filler.fill_many(0..20, &Budget::new().with_jobs(2), |fill| {
        fills.push(fill);
        std::ops::ControlFlow::Continue(())
    });
    for (seed, fill) in (0..).zip(&fills) {
        assert!(audit(&fill.level().unwrap(), &Budget::new()).passed());
        assert_eq!(fill.placement(), filler.fill(seed, &Budget::new()).placement());
    }
    // One draft in 34^6 has each rope in its pit.
    assert!(variety.seeds == 20 && variety.attempts < 1000, "{variety}");
    let ropes = variety.nearly_fixed.iter().filter(|fixed| fixed.item.starts_with("rope"));
    assert_eq!(ropes.count(), PITS, "{variety}");
    assert_eq!(
        fills.iter().map(|fill| format!("{:?}", fill.placement())).collect::<BTreeSet<_>>().len(),
        20
    );
}
