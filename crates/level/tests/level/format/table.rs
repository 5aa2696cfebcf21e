use moonring::Budget;
use moonring::maze::{Legend, Level, Reader};

use super::{
    assert_assumes, assert_fails, assert_reads_as, assert_survives_saving, read, steps, with,
};

const TILES: &str = "[glyphs]\n0 = 'floor'\n1 = 'wall'\n-1 = 'floor'\n10 = 'start'\n11 = 'exit'";

#[test]
fn tile_numbers_read_alike_however_they_are_kept() {
    let tables = [
        "10,1,11\n0,-1,0",
        "10, 1, 11,\n0, -1, 0\n",
        "10,1,11,\r\n0,-1,0,\r\n",
        "10;1;11\n0;-1;0",
        "10\t1\t11\n0\t-1\t0",
        "10  1 11\n 0 -1  0",
        "\"10\",\"1\",\"11\"\n\"0\",\"-1\",\"0\"",
        "1.0e+01 1.0e+00 1.1e+01\n0.0e+00 -1.0e+00 -0.0e+00",
        "2 3\n10 1 11\n0 -1 0\n0 0",
        "2,3\n10,1,11\n0,-1,0",
        "[[10, 1, 11],\n [0, -1, 0.0]]",
        "[[\"10\", \"1\", \"11\"], [0, -1, 0]]",
    ];
    for table in tables {
        assert_reads_as(read(&with(TILES).with_strict(), table), "0#1/...");
    }
    assert_reads_as(
        read(&with(&format!("separator = '|'\n{TILES}")), "10 | 1 | 11\n0|0|0"),
        "0#1/...",
    );
    assert_reads_as(
        read(&with(&format!("cell_width = 3\n{TILES}")), " 10  1 11\n  0 -1  0"),
        "0#1/...",
    );
}

#[test]
fn glyphs_need_no_legend() {
    for table in [
        "0 # 1\n. . .",
        "0,#,1\n.,.,.",
        "[\"0#1\", \"...\"]",
        "[[\"0\",\"#\",\"1\"],[\".\",\".\",\".\"]]",
    ] {
        assert_reads_as(read(&Reader::new().with_strict(), table), "0#1/...");
        assert_survives_saving(table);
        let starter = Legend::starter(table, None, &Budget::new()).unwrap();
        assert_reads_as(read(&with(&starter), table), "0#1/...");
    }
    let levels = Reader::new().parse("1 3\n0 . 1\n\n2 2\n0 #\n. 1\n", &Budget::new()).unwrap();
    assert_eq!(levels.iter().map(steps).collect::<Vec<_>>(), [Some(2); 2]);
}

#[test]
fn wide_cells_may_be_blank() {
    let reader =
        with("cell_width = 2\n[glyphs]\nWG = 'wall'\n'>>' = 'start'\nGG = 'exit'").with_strict();
    assert_reads_as(read(&reader, "WGWGWG\n>>  GG\n  WGWG\n"), "###/0.1/.##");
    let printed = "WGWGWGWGWG\nKY>>  LYGG\n";
    let starter = Legend::starter(printed, None, &Budget::new()).unwrap();
    assert_eq!(steps(&read(&with(&starter).with_strict(), printed).unwrap()), Some(5));
}

#[test]
fn what_a_table_leaves_open_is_an_assumption() {
    assert_assumes(Level::parse("0,,1"), "empty cells are taken as floor");
    assert_assumes(
        read(&with("[glyphs]\n2 = 'floor'"), "0,2,1"),
        "the tile number `0` is taken as a start",
    );
    assert_assumes(
        read(&with(&format!("{TILES}\n2 = 'wall'\n3 = 'wall'")), "0,1,2,3\n10,0,0,11"),
        "like a header",
    );
    assert_assumes(read(&with(&format!("{TILES}\n7 = 'guess'")), "10,7,11"), "left unbound: `7`");
    assert_assumes(Level::parse("2 2\n0 .\n# 1"), "line 1 is taken as the size");
    let ignored = read(&with("[glyphs]\n',' = 'ignore'"), "0,.,1");
    assert_assumes(ignored.clone(), "standing between cells");
    assert_eq!(steps(&ignored.unwrap()), Some(2));
    assert_eq!(steps(&read(&with("[glyphs]\n',' = 'floor'"), "0,.,1").unwrap()), Some(4));
}

#[test]
fn the_starter_lists_the_tokens() {
    let starter = Legend::starter("10,1,11\n0,-1,1", None, &Budget::new()).unwrap();
    for line in
        ["separator = \",\"", "\"-1\" = \"guess\"", "\"1\" = \"guess\"  # no guess; 2 cells"]
    {
        assert!(starter.contains(line), "{starter}");
    }
    assert_fails(read(&with(&starter), "10,1,11\n0,-1,1"), "no start; left unbound: `-1`, `0`");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    let faults = [
        ("10,1,11\n0,7,0", "line 2, column 3: unknown glyph: `7`"),
        ("10,1,11\n0,0", "line 2, column 4: this row has 2 cells, but the table has 3"),
        ("10,1,11\n0,0,0,0", "line 2, column 7: this row has 4 cells"),
        ("10,1,11\n\n0,0,0", "line 2, column 1: a blank line"),
        ("Level 1\n10,1,11", "line 1, column 1: unknown glyph: `Level 1`"),
        ("#N/A,1,11", "line 1, column 1: unknown glyph: `#N/A`"),
        ("3 3\n10 1 11", "line 1, column 1: the size line says 3 rows"),
        ("[[10, 1, 11], [0, 7, 0]]", "at row 2, column 2: unknown glyph: `7`"),
        ("[[10, 11], 5]", "must be a row"),
        ("[[[10, 11]]]", "as the cell of a row"),
        ("[[10, 11]", "cut short"),
        ("0.1", "a glyph is one character, but the legend has `-1`"),
    ];
    for (text, expected) in faults {
        assert_fails(read(&with(TILES), text), expected);
    }
    assert_fails(Level::parse("1,1,1\n1,0,1"), "tile numbers, which need a legend");
    assert_fails(Level::parse("0  . 1"), "unknown glyph: a space");
}
