//! What is given out is good, "impossible" is true, and every good placement comes up.

use std::collections::BTreeSet;

use moonring::Budget;
use moonring::maze::{Fill, verify};
use moonring_solve::fill::Method;
use moonring_testing::maze::definitions::Walks;

use super::request::{NOWHERE, Placement, Request};

fn placement(request: &Request, fill: &Fill) -> Option<Placement> {
    let items = fill.placement()?;
    let item_at = |place| items.iter().find(|it| it.at == request.sample.place(place));
    Some(
        request
            .locations
            .iter()
            .map(|it| item_at(it.place).map(|it| it.item.parse().unwrap()))
            .collect(),
    )
}

/// Whether the seed can be won with only the items at the locations that are kept.
fn can_win(
    request: &Request,
    placement: &Placement,
    is_kept: impl Fn(usize) -> bool,
) -> Option<bool> {
    let items = request.locations.iter().zip(placement).filter_map(|(location, item)| {
        Some((if is_kept(location.place) { location.place } else { NOWHERE }, (*item)?))
    });
    Some(Walks::new(&request.with_items(items))?.is_solvable())
}

/// The requests of so many seeds that are small enough to list, each with its good placements.
fn requests(count: u64) -> impl Iterator<Item = (u64, Request, BTreeSet<Placement>)> {
    (0..count).filter_map(|seed| {
        let request = Request::new(seed)?;
        let good = request.good_placements()?;
        Some((seed, request, good))
    })
}

#[test]
fn each_method_finds_a_good_placement_just_where_there_is_one() {
    let mut counts = [0; 2];
    for (seed, request, good) in requests(500) {
        counts[usize::from(good.is_empty())] += 1;
        for method in [Method::All, Method::NoShuffles, Method::Exhaustive] {
            let fill = request.filler().with_method(method).fill(seed, &Budget::new());
            let level = request.sample.level.to_json();
            let context = format!("{method:?} {fill:?}\n{level}\n{}", request.pool());
            let status = if good.is_empty() { "impossible" } else { "filled" };
            assert_eq!(fill.status(), status, "{context}");
            if let Some(placement) = placement(&request, &fill) {
                assert!(good.contains(&placement) && wins(&fill), "{context}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 50), "{counts:?}");
}

#[test]
fn every_good_placement_comes_up() {
    let mut varied = 0;
    for (number, request, mut missing) in requests(400) {
        varied += usize::from(missing.len() > 1);
        let filler = request.filler();
        for seed in 0..40 * missing.len() as u64 {
            missing.remove(&placement(&request, &filler.fill(seed, &Budget::new())).unwrap());
            if missing.is_empty() {
                break;
            }
        }
        assert_eq!(missing, BTreeSet::new(), "{number}");
    }
    assert!(varied >= 30, "{varied}");
}

#[test]
fn a_spoiler_says_what_the_seed_needs() {
    let mut required = 0;
    for (seed, request) in (0..600).filter_map(|seed| Some((seed, Request::new(seed)?))) {
        let fill = request.filler().with_spoiler(true).fill(seed, &Budget::new());
        let Some(placement) = placement(&request, &fill) else { continue };
        assert_eq!(request.filler().fill(seed, &Budget::new()).placement(), fill.placement());
        assert!(wins(&fill), "{seed}");

        let spoiler = fill.spoiler().unwrap();
        let played = spoiler.playthrough.iter().flatten().map(|it| &it.at);
        let is_played = |place| played.clone().any(|at| *at == request.sample.place(place));
        assert_ne!(can_win(&request, &placement, is_played), Some(false), "{seed}");
        for location in &request.locations {
            let at = request.sample.place(location.place);
            let wins_without = can_win(&request, &placement, |place| place != location.place);
            assert_ne!(wins_without, Some(spoiler.required_locations.contains(&at)), "{seed}");
        }
        required += spoiler.required_locations.len();
    }
    assert!(required >= 15, "{required}");
}

fn wins(fill: &Fill) -> bool {
    verify(&fill.level().unwrap(), fill.route().unwrap().as_str()).unwrap().is_valid()
}
