use moonring::maze::{Direction, Goal, GridBuilder, Legend, Level, Reader};
use moonring::{Budget, ErrorKind, Exhausted};
use moonring_core::Random;

use super::{assert_fails, assert_reads_as, assert_survives_saving, bare, read, steps, with};

#[test]
fn rows_of_every_width_match_the_builder() {
    let mut random = Random::new(1);
    let readers = [
        with("[glyphs]\n'>' = 'one-way right'\n'~' = 'wall'"),
        with("[glyphs]\n'→' = 'one-way right'\n'█' = 'wall'"),
    ];
    for columns in 2..200 {
        let wide = random.chance(1, 4);
        let mut grid = GridBuilder::new(3, columns).unwrap();
        let mut text = String::new();
        for (row, column) in (0..3).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let glyph = if row == 0 && column < 2 {
                ['0', '1'][column]
            } else {
                *random.pick(&['#', '.', '.', '.', '~', 'a', 'Z', '>'])
            };
            match glyph {
                '0' => grid.start(row, column),
                '1' => grid.exit(row, column),
                '#' | '~' => grid.wall(row, column),
                'a' => grid.key(row, column, "a"),
                'Z' => grid.door(row, column, [("z", 1)]),
                '>' => grid.one_way(row, column, Direction::Right),
                _ => &mut grid,
            };
            text.push(glyph);
            text.extend((column + 1 == columns).then_some('\n'));
        }
        let text = if wide { text.replace('>', "→").replace('~', "█") } else { text };
        assert_eq!(read(&readers[usize::from(wide)], &text), grid.build(), "{text}");
    }
}

#[test]
fn size_lines_are_told_from_rows() {
    assert_eq!(Level::parse("01").unwrap().size(), Some((1, 2)));
    assert_eq!(Level::parse("0\n1\n").unwrap().size(), Some((2, 1)));
    assert_reads_as(Level::parse("1 2\n01\n0 0\n"), "01");
    assert_reads_as(Level::parse(" 2\t01 \n\n0\n1"), "0/1");
    assert_eq!(steps(&read(&Reader::new().with_goal(Goal::Exit), "1 1\n0").unwrap()), None);
}

#[test]
fn levels_follow_one_another() {
    let text = "1 2\n01\n\n1 3\n0.1\n1 3\n0#1\n0 0\n\n";
    let levels = Reader::new().parse(text, &Budget::new()).unwrap();
    assert_eq!(levels.iter().map(steps).collect::<Vec<_>>(), [Some(1), Some(2), None]);
    assert_reads_as(read(&Reader::new().with_level("2"), text), "0.1");
    assert_fails(read(&Reader::new().with_level("4"), text), "the file has `1`, `2`, `3`");
    assert_fails(Level::parse(text), "several levels");
    assert_survives_saving(text);
    assert_survives_saving("#0a\n#A1\n");
}

#[test]
fn an_indented_level_reads_as_a_plain_one() {
    assert_reads_as(Level::parse("\n    0.#\n    #.1\n  "), "0.#/#.1");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let faults = [
        ("", "line 1, column 1: the file is empty"),
        ("0 0", "line 1, column 1: the file holds no level"),
        ("0.1\n..\n", "line 2, column 3: this row has 2 glyphs, but the first has 3"),
        ("\n2 3\n0.1\n....", "line 4, column 4: this row has 4 glyphs, but the size line says 3"),
        ("0.1\n\n...", "line 2, column 1: a blank line"),
        ("0........?1", "line 1, column 10: unknown glyph: `?`"),
        ("0.1\n.é.", "line 2, column 2: unknown glyph: `é`"),
        ("0 .1", "line 1, column 2: unknown glyph: a space"),
        ("3 3\n0.1", "line 1, column 1: the size line says 3 rows, but 1 follows"),
        ("1 3\n0.1\n...", "line 3, column 1: the size line says 1 row, but 2 follow"),
        ("1 2\r\n01\r\n1 2\r\n.1", "line 3, column 1: the level has no start"),
        ("1 2\n01\n0 0\n\n01", "line 5, column 1: more text follows `0 0`"),
        ("4000000000 4000000000\n01", "line 1, column 1: the size is 4000000000x4000000000"),
        ("1 99999999999999999999999\n01", "line 1, column 3: the size"),
        ("0..", "the option `goal`"),
        ("1000000000", "line 1, column 10: one start too many"),
        ("0\u{0}1", "binary"),
    ];
    for (text, expected) in faults {
        assert_fails(Reader::new().parse(text, &Budget::new()), expected);
    }
    assert_eq!(Level::parse(&".".repeat(4097)).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_size_line_that_the_rows_do_not_back_is_never_charged() {
    let budget = Budget::new().with_memory_limit(1 << 16);
    assert_fails(Reader::new().parse("4096 4096\n01", &budget), "1 follows");
    let narrow = format!("4096 4096\n{}", "0\n".repeat(4096));
    assert_fails(Reader::new().parse(&narrow, &budget), "line 2, column 2: this row has 1 glyph");
    let large = format!("{}\n", ".".repeat(300)).repeat(300);
    let error = Reader::new().parse(&large, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::Memory));
}

#[test]
fn the_goal_is_keys_only_without_a_legend_and_an_exit() {
    assert_eq!(Level::parse("@.a").unwrap().goal(), Goal::Keys);
    assert_eq!(Level::parse("@1a").unwrap().goal(), Goal::Exit);
    assert_fails(read(&with(""), "@.a"), "the option `goal`");
    assert_eq!(
        read(&with("goal = 'keys'").with_goal(Goal::Exit), "@.a").unwrap().goal(),
        Goal::Exit
    );
}

#[test]
fn levels_that_begin_as_other_formats_do_are_text() {
    let reader =
        with("[glyphs]\n'{' = 'floor'\n'}' = 'floor'\n'<' = 'one-way left'\n' ' = 'floor'");
    for text in ["graph\n{0.1}", "{}01", "<map 01", "#graph\n{0..1}", "type 01"] {
        assert!(read(&reader, text).unwrap().size().is_some(), "{text}");
    }
}

#[test]
fn space_can_be_a_glyph() {
    let reader = with("[glyphs]\n' ' = 'floor'");
    assert_reads_as(read(&reader, "0 1"), "0.1");
    assert_reads_as(read(&reader, "\n 0# \n    \n#  1\t\n\n"), ".0#./..../#..1");
    assert_reads_as(read(&reader, "2 3\n0 1  \n   \n0 0\n"), "0.1/...");
    assert_reads_as(read(&reader, "1 0\n###"), "1.0/###");
    assert_fails(read(&reader, "0 1#\n##"), "line 2, column 3");
}

#[test]
fn any_character_can_be_a_glyph() {
    let reader = with(
        "[glyphs]\n'🗝\u{fe0f}' = 'key a'\n'🚪' = 'door a'\n'🧙\u{200d}♀\u{fe0f}' = 'start'\n'🧙' = 'wall'\n'1\u{fe0f}\u{20e3}' = 'floor'",
    );
    assert_reads_as(
        read(&reader, "🧙🧙\u{200d}♀🗝🗝\u{fe0f}🚪\u{fe0f}1\u{fe0f}\u{20e3}1"),
        "#0aaA.1",
    );
    assert_fails(read(&reader, "0🗝\u{fe0f}?"), "line 1, column 4");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    std::fs::write(&path, b"0\x80\xa71").unwrap();
    assert_fails(Reader::new().read(&path, &Budget::new()), "save it as UTF-8");
}

#[test]
fn given_ends_replace_those_of_the_file() {
    let reader = Reader::new().with_start(0, 1).with_exit(0, 4).with_exit(0, 2);
    assert_reads_as(read(&reader, "0..1."), ".01.1");
    assert_fails(read(&reader, "0#.1."), "the start given at row 1, column 2 is on a wall");
    assert_fails(read(&reader, "0..1"), "the exit given at row 1, column 5 is outside");
}

#[test]
fn the_starter_legend_works_unchanged() {
    let starter = |text| with(&Legend::starter(text, None, &Budget::new()).unwrap());
    assert_reads_as(read(&starter("*aA?█X"), "*aA?█X"), "0aA.#1");
    assert_eq!(read(&starter("@aXb"), "@aXb").unwrap().goal(), Goal::Keys);
    assert_eq!(steps(&read(&starter("0 >2#2v\n######1"), "0 >2#2v\n######1").unwrap()), None);
}

#[test]
fn movingai_maps_have_their_own_glyphs() {
    let map = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
    let ends = |reader: Reader| reader.with_start(0, 0).with_exit(1, 3);
    assert_reads_as(read(&ends(Reader::new()), map), "0..#/###1");
    assert_reads_as(read(&ends(with("[glyphs]\nW = 'floor'")), &map.to_uppercase()), "0..#/##.1");
    let starter = Legend::starter(map, None, &Budget::new()).unwrap();
    assert_eq!(
        bare(&read(&ends(with(&starter)), map).unwrap()),
        bare(&Level::parse("0..#\n###1").unwrap())
    );
    assert_fails(Level::parse(map), "the option `start`");
    assert_fails(Level::parse(&map.replace("octile", "hex")), "hexagonal");
    assert_fails(Level::parse(&map.replace('S', "#")), "line 5, column 3");
    assert_fails(Level::parse(&map[..25]), "line 3");
}
