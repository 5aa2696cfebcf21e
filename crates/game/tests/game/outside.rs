//! Periods and values that were computed by other programs.

use moonring::{Budget, game};

use crate::solve;

#[test]
#[ignore = "reads outside data"]
fn moves_with_commas() {
    let list = game::MoveList::read(moonring_testing::shared("cases/commas.moves"), &Budget::new())
        .unwrap();
    let first = list.part(list.positions().next().unwrap()).unwrap();
    assert_eq!(game::solve(&[first], &Budget::new()).unwrap().grundy(), 1);
}

#[test]
#[ignore = "reads outside data"]
fn every_listed_period() {
    for row in moonring_testing::shared_table("game/octal-periods.tsv") {
        let proved = game::period(&row[0].parse().unwrap(), &Budget::new()).unwrap().unwrap();
        let found = [proved.preperiod().to_string(), proved.period().to_string()];
        assert_eq!(found, row[1..3], "{}", row[0]);
    }
}

#[test]
#[ignore = "reads outside data"]
fn every_listed_value() {
    for row in moonring_testing::shared_table("game/values.tsv") {
        let part = format!("{}:{}", row[0], row[1]);
        assert_eq!(solve(&part).grundy().to_string(), row[2], "{part}");
    }
}
