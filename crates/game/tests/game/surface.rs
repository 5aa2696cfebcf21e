//! The edge game.

use crate::oracle::{components, faces, mex};
use crate::{solve, values};

/// Whether some way to order the neighbours of the points from `next` on satisfies Euler's formula.
fn is_planar(rotation: &mut [Vec<usize>], next: usize, placed: usize) -> bool {
    let Some(around) = rotation.get(next) else {
        let edges = rotation.iter().map(Vec::len).sum::<usize>() / 2;
        let lone = rotation.iter().filter(|around| around.is_empty()).count();
        return rotation.len() + faces(rotation).len() + lone == edges + 2 * components(rotation);
    };
    if placed >= around.len() {
        return is_planar(rotation, next + 1, 1);
    }
    (placed..around.len()).any(|other| {
        rotation[next].swap(placed, other);
        let planar = is_planar(rotation, next, placed + 1);
        rotation[next].swap(placed, other);
        planar
    })
}

fn graph(points: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); points];
    for (a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

#[test]
fn the_planarity_test_knows_the_utility_graph() {
    let utilities = || (0..3).flat_map(|house| (3..6).map(move |utility| (house, utility)));
    assert!(!is_planar(&mut graph(6, utilities()), 0, 1));
    assert!(is_planar(&mut graph(6, utilities().skip(1)), 0, 1));
}

#[test]
fn playing_out_the_sphere_gives_its_values() {
    for points in 2..=5 {
        let pairs: Vec<_> = (0..points).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        // The value of each set of edges that can be drawn. A move goes to any larger such set.
        let mut value_of = vec![None; 1 << pairs.len()];
        for drawn in (0..value_of.len()).rev() {
            let edges = (0..pairs.len()).filter(|edge| drawn >> edge & 1 == 1).map(|e| pairs[e]);
            if is_planar(&mut graph(points, edges), 0, 1) {
                let larger = (drawn + 1..value_of.len()).filter(|set| set & drawn == drawn);
                let options: Vec<_> = larger.filter_map(|set| value_of[set]).collect();
                value_of[drawn] = Some(mex(&options));
            }
        }
        let claimed = solve(&format!("sphere:{points}")).grundy();
        for (drawn, value) in value_of.into_iter().enumerate() {
            assert_eq!(value, claimed.checked_sub(drawn.count_ones().into()), "{drawn:b}");
        }
    }
}

#[test]
fn values_follow_euler_but_for_three_exceptions() {
    let surfaces = (0..6).map(|handles| (format!("genus{handles}"), 2 * handles));
    for (name, euler_genus) in surfaces.chain((1..12).map(|n| (format!("crosscaps{n}"), n))) {
        for (n, value) in (2_u64..).zip(values(&name, 30)) {
            let expected = match (name.as_str(), n) {
                (_, 2) => 1,
                ("crosscaps2", 7) => 20,
                ("crosscaps3", 8) => 26,
                ("genus2", 9) => 32,
                _ => (n * (n - 1) / 2).min(3 * (n + euler_genus - 2)),
            };
            assert_eq!(value, expected, "{name}:{n}");
        }
    }
}

#[test]
fn the_largest_surface_does_not_overflow() {
    let most = moonring::game::LARGEST_SIZE;
    assert_eq!(solve(&format!("genus{most}:{most}")).grundy(), 9 * most - 6);
    assert_eq!(solve(&format!("genus{most}:5")).grundy(), 10);
    let sum = solve(&format!("torus:{most} sphere:{most}"));
    assert_eq!(sum.winning_move().map(|best| (best.part(), best.edges())), Some((0, Some(6))));
}
