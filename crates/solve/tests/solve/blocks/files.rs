//! Reading, storing and drawing levels in which things move.

use moonring::Budget;
use moonring::maze::{Legend, Level, Options, Picture, Reader, solve, verify};
use moonring_level::model::Model;
use moonring_testing::maze::moving;
use moonring_testing::{as_people_save_it, project};

fn sokoban() -> Reader {
    Reader::new().with_legend(Legend::named("sokoban").unwrap())
}

fn answers(levels: &[Level]) -> Vec<(Option<&str>, Option<usize>)> {
    levels.iter().map(|level| (level.name(), solve(level, &Budget::new()).steps())).collect()
}

#[test]
fn a_collection_reads_alike_however_it_is_saved() {
    let clean = "Set of two\n\n; One\n#####\n#@$.#\n#####\nAuthor: nobody\n\n\
                 ####\n#+$####\n#-$_. #\n#     #\n#######\nTitle: Two\n";
    let levels = sokoban().parse(clean, &Budget::new()).unwrap();
    let expected = answers(&levels);
    assert_eq!(expected[0], (Some("One"), Some(1)));
    assert_eq!((expected.len(), expected[1].0), (2, Some("Two")));
    assert!(verify(&levels[0], "r").unwrap().is_valid());
    let folder = tempfile::tempdir().unwrap();
    for (how, bytes) in as_people_save_it(clean) {
        let path = folder.path().join("set.SOK");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(answers(&Reader::new().read(&path, &Budget::new()).unwrap()), expected, "{how}");
    }
}

#[test]
fn a_slip_in_a_board_is_an_error_with_its_place() {
    let error = sokoban().parse("; 1\n#####\n#@$?#\n#####\n", &Budget::new()).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
}

#[test]
fn random_levels_are_stored_whole_and_can_be_drawn() {
    let makers = [moving::mixed, moving::graph];
    let levels: Vec<Level> = makers.iter().flat_map(|make| (0..120).filter_map(make)).collect();
    assert!(levels.len() > 150);
    for level in &levels {
        let again = Level::parse(&level.to_json()).unwrap();
        assert_eq!(&again, level);
        let report = Options::new().with_quick(true).audit(level, &Budget::new());
        let picture = Picture::new(level).with_audit(&report);
        let svg = picture.svg();
        roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(svg.matches("data-block=").count(), Model::of(level).mechanics.blocks.len());
        assert_eq!(svg.matches("class=\"dead\"").count(), report.dead_cells.len());
        assert!(picture.html().contains("\"blocks\"") || report.solution().route().is_none());
        assert!(picture.text().contains("start") || level.size().is_none());
    }
}

#[test]
fn the_page_follows_the_block_of_the_guide() {
    let legend = Legend::read(project("examples/legends/icehouse.toml")).unwrap();
    let path = project("examples/levels/icehouse.txt");
    let level = Reader::new().with_legend(legend).read(path, &Budget::new()).unwrap().remove(0);
    let route = moonring::maze::Route::parse(&level, "L").unwrap();
    let page = Picture::new(&level).with_route(&route).html();
    let blocks = page.split_once("\"blocks\":").unwrap().1;
    let mut values = serde_json::Deserializer::from_str(blocks).into_iter();
    let moves: Vec<(usize, usize, [f64; 2])> = values.next().unwrap().unwrap();
    let [(0, 0, first), (1, 0, last)] = moves[..] else { panic!("{moves:?}") };
    assert!(last[0] < first[0]);
}
