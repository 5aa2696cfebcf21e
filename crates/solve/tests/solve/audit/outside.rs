//! Whole games, whose answers were found by others.

use moonring::Budget;
use moonring::maze::{Flaw, Options, Reader, Status};
use moonring_testing::{shared, shared_table};

#[test]
#[ignore = "needs ../shared/data"]
fn the_worlds_have_their_known_answers() {
    for row in shared_table("maze/worlds/answers.tsv") {
        let budget = Budget::new();
        let level = Reader::new()
            .read(shared("maze/worlds").join(&row[0]), &budget)
            .unwrap()
            .swap_remove(0);
        for (has_warp, known) in [(false, &row[4]), (true, &row[5])] {
            let report =
                Options::new().with_quick(true).audit(&level.clone().with_warp(has_warp), &budget);
            assert_eq!(report.solution().status() == Status::Solved, row[3] == "yes", "{row:?}");
            // Where others found no soft-lock and could not rule one out, there is none.
            assert_eq!(report.has(Flaw::SoftLock), Ok(known == "yes"), "{row:?}");
        }
    }
}
