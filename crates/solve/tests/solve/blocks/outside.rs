//! Public Sokoban collections, against the answers of a plain breadth-first search.

use moonring::Budget;
use moonring::maze::{Legend, Level, Reader, solve, verify};
use moonring_testing::{shared, shared_table};

#[test]
#[ignore = "reads outside data"]
fn the_fewest_moves_are_the_known_ones() {
    let answers = shared_table("maze/sokoban/answers.tsv");
    for file in ["boxoban-hard.txt", "microban.txt"] {
        let reader = Reader::new().with_legend(Legend::named("sokoban").unwrap());
        let levels: Vec<Level> =
            reader.read(shared("maze/sokoban").join(file), &Budget::new()).unwrap();
        let known: Vec<_> = answers.iter().filter(|row| row[0] == file).collect();
        assert_eq!(levels.len(), known.len());
        for (level, row) in levels.iter().zip(known).filter(|(_, row)| row[2] != "?") {
            let solution = solve(level, &Budget::new());
            assert_eq!(solution.steps(), row[2].parse().ok(), "{file} {}", row[1]);
            assert!(verify(level, solution.route().unwrap().as_str()).unwrap().is_valid());
        }
    }
}
