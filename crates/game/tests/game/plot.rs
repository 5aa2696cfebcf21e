//! Plots of values.

use moonring::{Budget, game};

fn plot(rules: &str, up_to: u64) -> String {
    game::values(&rules.parse().unwrap(), up_to, &Budget::new()).unwrap().to_svg()
}

#[test]
fn plots_are_small_and_well_formed_at_any_size() {
    let most = game::LARGEST_SIZE;
    let long_name = format!("0.{}", "3".repeat(500));
    for (rules, up_to) in [
        ("nim", 0),
        ("torus", 2),
        ("sphere", 281),
        ("0.0", 1000),
        ("grundy", 20_000),
        ("0.104", 1_000_000),
        ("kayles", most),
        ("lasker", most),
        ("0.3F", most),
        ("allbut2,3,7", 5000),
        ("subtract7-1e17", most),
        (&long_name, 2000),
        (&format!("genus{most}"), most),
    ] {
        let svg = plot(rules, up_to);
        assert!(svg.len() < 150_000 && !svg.contains("NaN") && !svg.contains("inf"), "{rules}");
        roxmltree::Document::parse(&svg).unwrap();
    }
}

#[test]
fn a_few_values_get_a_dot_each() {
    assert_eq!(plot("kayles", 100).matches("<circle").count(), 101);
}

#[test]
fn one_rare_value_among_a_million_still_shows() {
    // Kayles has the value 5 at heap 28 alone, in the first column, and 8 in every column.
    let svg = plot("kayles", 1_000_000);
    let runs_in_row = |row: &str| -> Vec<_> {
        let runs = svg.split(['M', '"']).filter_map(|run| run.split_once(&format!(" {row}h")));
        runs.map(|(start, length)| (start.to_owned(), length.parse::<usize>().unwrap())).collect()
    };
    assert_eq!(runs_in_row("5"), [("0".to_owned(), 1)]);
    assert_eq!(runs_in_row("8").iter().map(|run| run.1).sum::<usize>(), 280);
}
