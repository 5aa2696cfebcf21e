//! Pictures in the library.

use std::collections::HashSet;

use moonring::Budget;
use moonring::maze::{
    Direction, Generator, GraphBuilder, GridBuilder, Level, Options, Picture, Place, Route, audit,
    impasse, solve,
};
use moonring_testing::cases;
use moonring_testing::maze::levels;
use proptest::prelude::*;
use roxmltree::{Document, Node};

fn marked<'a>(svg: &'a Document, attribute: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_attribute(attribute))
}

fn child<'a>(node: Node<'a, 'a>, tag: &str) -> Node<'a, 'a> {
    node.children().find(|child| child.has_tag_name(tag)).unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(['(', ' ', ')']).filter_map(|word| word.parse().ok()).collect()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn every_level_can_be_drawn(seed: u64) {
        let sample = if seed.is_multiple_of(2) { levels::small(seed) } else { levels::logical(seed) };
        let level = sample.level;
        let budget = Budget::new();
        let audit = Options::new().with_all_soft_locks(true).audit(&level, &budget);
        let impasse = impasse(&level, &budget).unwrap();
        let picture = impasse.iter().fold(Picture::new(&level).with_audit(&audit), Picture::with_impasse);
        let svg = picture.svg();
        let html = picture.html();
        prop_assert!(!svg.contains("NaN") && !html.contains("NaN"));
        prop_assert_eq!(picture.text().starts_with("unsolvable"), impasse.is_some());

        let svg = Document::parse(&svg).unwrap();
        let fatal = svg.descendants().filter(|node| node.attribute("class") == Some("fatal"));
        prop_assert_eq!(fatal.count(), audit.fatal_steps().len());
        let walk = audit.soft_lock().unwrap().or(audit.solution().route());
        let legs = marked(&svg, "data-steps").map(|leg| numbers(leg.attribute("data-steps").unwrap()));
        let drawn: f64 = legs.map(|steps| steps[1] - steps[0]).sum();
        prop_assert_eq!(drawn as usize, walk.map_or(0, Route::steps));
    }

    #[test]
    fn the_strokes_of_the_walls_cover_the_walls_and_no_more(
        cells in prop::collection::vec(prop::collection::vec(any::<bool>(), 7), 6),
    ) {
        let mut grid = GridBuilder::new(7, 7).unwrap();
        let all = (0..6).flat_map(|row| (0..7).map(move |column| (row, column)));
        let walls: HashSet<_> = all.filter(|&(row, column)| cells[row][column]).collect();
        for &(row, column) in &walls {
            grid.wall(row, column);
        }
        grid.start(6, 0).exit(6, 1);
        let svg = Picture::new(&grid.build().unwrap()).svg();
        let svg = Document::parse(&svg).unwrap();
        let group = svg.descendants().find(|node| node.attribute("stroke-width") == Some("2"));
        let data = group.unwrap().children().filter_map(|path| path.attribute("d"));
        prop_assert_eq!(painted(&data.collect::<String>()), walls);
    }
}

/// The cells under path data that is in units of half a cell.
fn painted(data: &str) -> HashSet<(usize, usize)> {
    let mut cells = HashSet::new();
    let mut x = 0.0;
    let mut y = 0.0;
    for stroke in data.split('m').skip(1) {
        let numbers = numbers(&stroke.replace('-', " -").replace(['h', 'v'], " "));
        (x, y) = (x + numbers[0], y + numbers[1]);
        for _ in 0..numbers[2] as usize / 2 {
            cells.insert((y as usize / 2, x as usize / 2));
            *(if stroke.contains('h') { &mut x } else { &mut y }) += 2.0;
        }
    }
    cells
}

#[test]
fn sixty_four_kinds_each_have_a_letter_and_a_colour_that_their_doors_share() {
    let mut grid = GridBuilder::new(3, 64).unwrap();
    for kind in 0..64 {
        let name = format!("gem {kind}");
        grid.key(0, kind, &name).door(1, kind, [(&*name, 1)]);
    }
    grid.start(2, 0).exit(2, 1);
    let svg = Picture::new(&grid.build().unwrap()).svg();
    let svg = Document::parse(&svg).unwrap();
    let looks = |attribute, shape| -> Vec<_> {
        let look =
            |node| (child(node, "text").text().unwrap(), child(node, shape).attribute("fill"));
        marked(&svg, attribute).map(look).map(|(tag, fill)| (tag.to_uppercase(), fill)).collect()
    };
    let keys = looks("data-key", "circle");
    assert_eq!(keys, looks("data-door", "rect"));
    let (letters, colours): (HashSet<_>, HashSet<_>) = keys.into_iter().unzip();
    assert_eq!((letters.len(), colours.len()), (64, 64));
}

fn texts<'a>(svg: &'a Document) -> Vec<&'a str> {
    svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|n| n.text()).collect()
}

#[test]
fn a_blue_key_is_blue_and_no_other_is() {
    let names = ["BlueKey", "a", "b", "bluebell", "c", "d", "e", "keyred"];
    let mut grid = GridBuilder::new(2, 8).unwrap();
    (0..).zip(names).for_each(|(column, name)| _ = grid.key(0, column, name));
    grid.start(1, 0).exit(1, 1).toggles(1, 2, "green_blocks");
    let svg = Picture::new(&grid.build().unwrap()).svg();
    let svg = Document::parse(&svg).unwrap();
    let hue = |shape: Node| {
        let [_, red, green, blue] =
            u32::from_str_radix(&shape.attribute("fill").unwrap()[1..], 16).unwrap().to_be_bytes();
        let leads =
            |one: u8, others: [u8; 2]| others.iter().all(|&other| one.saturating_sub(other) > 80);
        [leads(red, [green, blue]), leads(green, [red, blue]), leads(blue, [red, green])]
    };
    let hues: Vec<_> = marked(&svg, "data-key").map(|key| hue(child(key, "circle"))).collect();
    assert_eq!((hues[0], hues[7]), ([false, false, true], [true, false, false]));
    assert!(hues[1..7].iter().all(|hue| *hue == [false; 3]), "{hues:?}");
    let title = svg.descendants().find(|node| node.text() == Some("switch: toggles green_blocks"));
    assert_eq!(hue(child(title.unwrap().parent().unwrap(), "path")), [false, true, false]);
}

#[test]
fn switches_conditions_and_the_warp_are_drawn_and_explained() {
    let mut grid = GridBuilder::new(1, 7).unwrap();
    grid.exit(0, 0).when(0, 1, "red or bomb").start(0, 2).one_way(0, 3, Direction::Right);
    grid.toggles(0, 5, "red");
    let stuck = grid.build().unwrap();
    let budget = Budget::new();
    let level = stuck.clone().with_warp(true);
    let solution = solve(&level, &budget);
    let picture = Picture::new(&level).with_solution(&solution);
    for line in ["  ★─1─@─→───◆↯\n", "↯ warp  ◆ switch: toggles red\n  1 only while red or bomb\n"]
    {
        assert!(picture.text().contains(line), "{}", picture.text());
    }
    let svg = picture.svg();
    let svg = Document::parse(&svg).unwrap();
    let is_jump = |leg: &Node| child(*leg, "path").has_attribute("stroke-dasharray");
    let jumps = marked(&svg, "data-steps").filter(is_jump).map(|leg| leg.attribute("data-steps"));
    assert_eq!(jumps.collect::<Vec<_>>(), [Some("3 4")]);
    for meaning in ["warp", "switch: toggles red", "only while red or bomb"] {
        assert!(texts(&svg).contains(&meaning), "{meaning}");
    }
}

#[test]
fn only_the_conditions_that_keep_every_walk_out_are_outlined() {
    let mut grid = GridBuilder::new(1, 5).unwrap();
    grid.start(0, 0).when(0, 1, "not red").when(0, 2, "red").when(0, 3, "red").exit(0, 4);
    let mut rooms = GraphBuilder::new();
    rooms.start("a").passage_when("a", "b", &[], "not red").exit("d");
    rooms.passage_when("b", "c", &[], "red").passage_when("c", "d", &[], "red");
    for level in [grid.build().unwrap(), rooms.build().unwrap()] {
        let impasse = impasse(&level, &Budget::new()).unwrap().unwrap();
        let svg = Picture::new(&level).with_impasse(&impasse).svg();
        let svg = Document::parse(&svg).unwrap();
        let is_outlined =
            |node: &Node| node.children().any(|part| part.attribute("stroke") == Some("#d1242f"));
        let outlined = marked(&svg, "data-when").filter(is_outlined);
        let titles: Vec<_> = outlined.map(|node| child(node, "title").text()).collect();
        assert_eq!(titles, [Some("only while red")]);
    }
}

#[test]
fn every_fatal_step_is_marked_and_the_traps_are_shaded() {
    let options = Options::new().with_accepted([[Place::Cell(0, 4), Place::Cell(0, 5)]]);
    let mut grid = GridBuilder::new(2, 8).unwrap();
    grid.one_way(0, 2, Direction::Left).start(0, 3).one_way(0, 5, Direction::Right).exit(1, 3);
    (0..8).for_each(|column| _ = grid.wall(1, column));
    let level = grid.build().unwrap();
    let audit = options.audit(&level, &Budget::new());
    let picture = Picture::new(&level).with_audit(&audit);
    assert!(picture.text().contains("\n  · · ×─@   × · ·\n"), "{}", picture.text());
    let svg = picture.svg();
    let svg = Document::parse(&svg).unwrap();
    let fatal = svg.descendants().filter(|node| node.attribute("class") == Some("fatal"));
    let fills: Vec<_> = fatal.filter_map(|node| child(node, "path").attribute("fill")).collect();
    assert_eq!(fills, ["#d1242f", "#9a6700"]);
    let shade = svg.descendants().find(|node| node.attribute("stroke") == Some("#fbdcd7")).unwrap();
    let trapped = HashSet::from([0, 1, 2, 5, 6, 7].map(|column| (0, column)));
    assert_eq!(painted(child(shade, "path").attribute("d").unwrap()), trapped);
}

#[test]
fn the_most_kinds_get_a_short_key() {
    let mut grid = GridBuilder::new(257, 256).unwrap();
    for kind in 0..Level::MOST_KINDS {
        let row = kind / 256;
        let column = kind % 256;
        grid.key(row, column, &format!("gem{kind}")).when(row, column, &format!("not gem{kind}"));
    }
    grid.start(256, 0).exit(256, 1);
    let level = grid.build().unwrap();
    let svg = Picture::new(&level).svg();
    let svg = Document::parse(&svg).unwrap();
    let texts = texts(&svg);
    assert!(
        texts.contains(&"and 65472 more kinds") && texts.contains(&"and 65506 more conditions")
    );
    assert!(texts.len() < 300);
}

#[test]
fn names_stay_text() {
    let name = "</script><script>{{script}}&\"<!--";
    let mut rooms = GraphBuilder::new();
    let door = rooms.door([(name, 1)]);
    let flag = format!("{name}!");
    let named = format!("'{name}!' or '{name}'");
    rooms.start(name).key(name, name).passage_when(name, "out", &[door], &named);
    rooms.sets("out", &flag).win(&format!("'{flag}'"));
    let level = rooms.build().unwrap();
    let audit = audit(&level, &Budget::new());
    let picture = Picture::new(&level).with_audit(&audit).with_title(name);
    let svg = picture.svg();
    let html = picture.html();
    let svg = Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some(name)));
    assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    assert_eq!(["<script", "</script", "<!--"].map(|tag| html.matches(tag).count()), [2, 2, 0]);
}

#[test]
fn a_large_grid_makes_a_small_file() {
    let generated = Generator::new(300, 300).with_keys(4).generate(1, &Budget::new()).unwrap();
    let svg = Picture::new(generated.level()).with_solution(generated.solution()).svg();
    assert!(svg.len() < 3 * 300 * 300, "{} bytes", svg.len());
    let crowded = Level::parse(&format!(
        "01{}\n{}",
        "a".repeat(298),
        format!("{}\n", "aB.".repeat(100)).repeat(99)
    ));
    assert!(Picture::new(&crowded.unwrap()).svg().len() < 6 * 100 * 300);
}

/// The middles of the rooms of a graph.
fn room_places(passages: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<f64>> {
    let mut rooms = GraphBuilder::new();
    for (one, other) in passages {
        rooms.passage(&format!("r{one}"), &format!("r{other}"), &[]);
    }
    rooms.start("r0").exit("r1");
    let level = rooms.build().unwrap();
    let svg = Picture::new(&level).with_solution(&solve(&level, &Budget::new())).svg();
    let svg = Document::parse(&svg).unwrap();
    let titles = svg.descendants().filter(|node| node.has_tag_name("title"));
    let rooms = titles.filter_map(|title| title.parent()?.attribute("transform"));
    rooms.map(numbers).collect()
}

#[test]
fn rooms_do_not_overlap() {
    let lattice = |side: usize| {
        let across = (0..side * side).filter(move |room| room % side > 0).map(|r| (r - 1, r));
        across.chain((side..side * side).map(move |room| (room - side, room)))
    };
    let star = (1..30).map(|room| (0, room));
    let islands = (0..12).map(|pair| (2 * pair, 2 * pair + 1));
    for places in
        [room_places(lattice(6)), room_places(lattice(25)), room_places(star), room_places(islands)]
    {
        assert!(places.len() >= 24);
        for (index, one) in places.iter().enumerate() {
            let overlaps =
                |other: &Vec<f64>| (one[0] - other[0]).abs().max((one[1] - other[1]).abs()) < 50.0;
            assert!(!places[..index].iter().any(overlaps), "among {} rooms", places.len());
        }
    }
}

#[test]
fn rooms_keep_names_that_differ_and_lie_in_their_regions() {
    let long = "very ".repeat(40);
    let mut rooms = GraphBuilder::new();
    let name = |room: usize| format!("{long}{} {long}{}", room / 8, room % 8);
    for room in 0..64 {
        rooms.region(&name(room), &format!("region {}", room / 16));
        rooms.passage(&name(room), &name(room * 5 / 7), &[]);
    }
    rooms.start(&name(0)).exit(&name(63));
    let svg = Picture::new(&rooms.build().unwrap()).svg();
    let svg = Document::parse(&svg).unwrap();
    let is_name = |node: &Node| node.attribute("class") == Some("name");
    let boxes = svg.descendants().filter(|node| node.children().any(|child| is_name(&child)));
    let (regions, rooms): (Vec<_>, Vec<_>) = boxes.partition(|node| node.has_attribute("class"));
    let centre = |node: &Node| numbers(node.attribute("transform").unwrap());
    assert_eq!((regions.len(), rooms.len()), (4, 64));
    for region in &regions {
        let tile = region.first_element_child().unwrap();
        let size = ["width", "height"].map(|side| numbers(tile.attribute(side).unwrap())[0]);
        let within = rooms.iter().filter(|room| {
            (0..2).all(|axis| (centre(room)[axis] - centre(region)[axis]).abs() < size[axis] / 2.0)
        });
        let lines = |room: &Node| -> Vec<String> {
            let lines = room.children().filter(is_name);
            lines.map(|line| line.first_child().unwrap().text().unwrap().to_owned()).collect()
        };
        let names: Vec<_> = within.map(lines).collect();
        assert_eq!((names.len(), names.iter().collect::<HashSet<_>>().len()), (16, 16));
        assert!(names.iter().all(|lines| lines.len() <= 4));
    }
}
