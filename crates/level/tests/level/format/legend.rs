use moonring::maze::Legend;

use super::{assert_fails, read, steps, with};

#[test]
fn faults_name_the_place_and_the_nearest_word() {
    let faults = [
        ("[glyphs]\nk = 'kye small'", "line 2, column 5: `kye` is not a role"),
        ("[glyphs]\nk = 'dor small'", "did you mean `door`?"),
        ("[glyphs]\nk = 'one-way rigth'", "did you mean `right`?"),
        ("[glyphs]\nk = 'portal'", "a portal needs a name"),
        ("[glyphs]\nk = 'wall high'", "takes no name"),
        ("[glyphs]\nk = 'switch'", "a glyph cannot be `switch`"),
        ("[glyphs]\nk = 'key 5000 coins'", "the limit is 1000"),
        ("separator = ','\ncell_width = 2", "line 2, column 1: give `separator` or `cell_width`"),
        ("start = [0, 1]", "a row and a column that count from 1"),
        ("exit = [[1, 2], [3]]", "a row and a column that count from 1"),
        ("cell_width = 0", "from 1 to 100"),
        ("[glyph]", "did you mean `glyphs`?"),
        ("[keys]\na = { spend = true }", "line 2, column 7: `spend` is not a field"),
        ("[keys]\na = { spent = 1 }", "true or false"),
        ("goal = 'key'", "did you mean `keys`?"),
        ("[[bind]]\nclas = 'Door'", "did you mean `class`?"),
        ("[[bind]]\nclass = 'Door'", "has no `role`"),
        ("[passage-labels]\nk = 'key'", "a passage cannot be"),
        ("novelty = 1\nversion = 4", "line 2, column 11: this legend is of version 4"),
        ("\r\n[glyphs", "line 2, column 8: the legend is not valid TOML"),
    ];
    for (toml, expected) in faults {
        assert_fails(Legend::parse(toml), expected);
    }
    assert!(Legend::parse(&format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn letter_case_and_line_ends_do_not_matter() {
    let clean = Legend::parse("goal = 'keys-then-exit'\n[glyphs]\n'>' = 'one-way right'\n");
    assert_eq!(
        Legend::parse("\u{feff}GOAL = 'Keys Then Exit'\r[Glyphs]\r'>' = ' ONE WAY  Right'"),
        clean
    );
}

#[test]
fn roles_take_counts_and_lists() {
    let reader =
        with("[glyphs]\n'$' = 'key 2 coin'\nT = 'door 3 coin + a'\n'&' = ['start', 'key a']");
    assert_eq!(steps(&read(&reader, "&$T1").unwrap()), None);
    assert_eq!(steps(&read(&reader, "$&$T1").unwrap()), Some(5));
}

#[test]
fn keys_are_spent_by_name_or_all_at_once() {
    let spent = |keys: &str| read(&with(&format!("[keys]\n{keys}")), "0aA.A1").unwrap();
    assert_eq!(steps(&spent("a = { spent = true }")), None);
    assert_eq!(steps(&spent("'*' = { spent = true }")), None);
    assert_eq!(steps(&spent("'*' = { spent = true }\na = { spent = false }")), Some(5));
    assert_eq!(spent("smal = { spent = true }").assumptions(), [""; 0]);
}

#[test]
fn only_what_a_level_holds_counts() {
    let glyphs: Vec<char> = ('一'..).take(100).collect();
    let lines: Vec<String> =
        glyphs.iter().map(|glyph| format!("'{glyph}' = 'key {glyph}'")).collect();
    let reader = with(&format!("[glyphs]\n'?' = 'portal far'\n{}", lines.join("\n")));
    let level = |kinds: usize| read(&reader, &format!("01{}", String::from_iter(&glyphs[..kinds])));
    assert_eq!(level(65).unwrap().key_kinds().len(), 65);
    assert_fails(read(&reader, "0.\n1?"), "line 2, column 2: the portal `far` has no twin");
}

#[test]
fn the_shipped_legends_are_valid() {
    let folder = std::fs::read_dir(moonring_testing::project("examples/legends"));
    let legends: Vec<_> =
        folder.unwrap().map(|file| Legend::read(file.unwrap().path()).unwrap()).collect();
    assert!(legends.contains(&Legend::named("vglc").unwrap()));
    assert_eq!(Legend::named("zelda"), None);
}
