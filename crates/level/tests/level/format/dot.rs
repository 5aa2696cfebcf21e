use moonring::Budget;
use moonring::maze::{Legend, Level, Reader, solve};

use super::{
    assert_assumes, assert_fails, assert_starter_agrees, assert_survives_damage,
    assert_survives_saving, read, steps, with,
};

pub(super) const CASTLE: &str = include_str!("../../../../../examples/formats/castle.dot");

fn route(level: &Level) -> Option<String> {
    solve(level, &Budget::new()).route().map(|route| route.as_str().to_owned())
}

#[test]
fn obvious_labels_need_no_legend() {
    let level = Level::parse(CASTLE).unwrap();
    assert_eq!(route(&level).unwrap(), "gate yard kitchen yard library yard throne");
    assert_eq!(steps(&Level::parse(&CASTLE.replace("2 small", "1 small")).unwrap()), None);
    assert_starter_agrees(CASTLE);
    assert_survives_saving(CASTLE);
    assert_survives_damage(CASTLE);
}

#[test]
fn keys_and_doors_can_be_written_in_many_ways() {
    let ways = [
        ("label=\"key red\"", "label=\"door red\""),
        ("label=key_red", "label=red"),
        ("label=\"Armoury\\nRed Key\"", "label=\"needs red key\""),
        ("key=red", "needs=red"),
        ("holds=\"sword, bow\"", "requires=\"bow and sword\""),
        ("label=hookshot", "needs=Hookshot"),
        ("label=\"item: lamp\"", "label=lamp"),
        ("label=<<b>key</b> A<br/>a chest>", "key=a, color=blue"),
        ("type=key", "locked=true"),
        ("label=\"small key x2\"", "label=\"2 small keys\""),
        ("label=\"boss key\"", "label=locked"),
    ];
    for (key, door) in ways {
        let text = format!("graph {{ start -- exit [{door}]; start -- side; side [{key}] }}");
        assert_eq!(steps(&Level::parse(&text).unwrap()), Some(3), "{text}");
        assert_starter_agrees(&text);
    }
}

#[test]
fn the_grammar_is_that_of_graphviz() {
    let routes = [
        ("digraph { exit -> start }", None),
        ("digraph { exit -> start [dir=both] }", Some("start exit")),
        ("DiGraph { EDGE [dir=back] exit -> a -> start }", Some("start a exit")),
        ("graph { exit -- start [dir=forward] }", None),
        ("digraph { { edge [needs=a] start -> exit } start -> b -> exit }", Some("start b exit")),
        ("digraph { start -> { a { b } } b -> exit }", Some("start b exit")),
        ("digraph { subgraph s { a } start -> subgraph s {} a -> exit }", Some("start a exit")),
        (
            "digraph { a; node [exit=true]; b; start [exit=false]; start -> a -> b }",
            Some("start a b"),
        ),
        ("strict digraph { start -> exit; start -> exit [needs=a] }", None),
        ("digraph { start -> exit; start -> exit [needs=a] }", Some("start exit")),
        (
            "# made by cpp\n/* { */ digraph \"G\" { // }\n start:p:n -> -1.5 -> \"ex\" + \"i\\\nt\" }",
            Some("start -1.5 exit"),
        ),
        (
            "digraph { <start> -> \"a \\\"b\\\"\" -> höhle -> exit }",
            Some(r#"start "a \"b\"" höhle exit"#),
        ),
        ("digraph { start -> exit [style=invis] }", None),
        ("digraph { start -> exit -> a; a [label=Goal] }", Some("start exit a")),
    ];
    for (text, expected) in routes {
        assert_eq!(route(&Level::parse(text).unwrap()).as_deref(), expected, "{text}");
    }
}

#[test]
fn what_is_guessed_or_unbound_is_said() {
    let level = Level::parse("digraph { start -> exit [label=ladder, needs=rope] }").unwrap();
    let remarks = level.remarks().join("\n");
    assert!(remarks.contains("`needs=rope` on a passage is door rope"), "{remarks}");
    assert_assumes(Ok(level), "left unbound: `ladder` on a passage");
    let spent = "graph { start [key=a, spent=true]; start -- exit }";
    assert_assumes(Level::parse(spent), "left unbound: `spent=true` on a room");
}

#[test]
fn a_legend_binds_names_labels_and_attributes() {
    let reader = with(
        "[rooms]\nporch = 'start'\n[room-labels]\n'shape=star' = 'exit'\n'gem*' = 'key {label}'\n\
         [passage-labels]\n'color=*' = 'door gem{label}'",
    );
    let text = "graph { a [label=gem1]; b [shape=star]; a -- porch; porch -- b [color=1] }";
    assert_eq!(route(&read(&reader, text).unwrap()).unwrap(), "porch a porch b");
}

#[test]
fn vglc_doors_take_one_key_for_both_ways() {
    let reader = Reader::new().with_legend(Legend::named("vglc").unwrap());
    let dungeon = |item: &str, back: &str| {
        let text = format!(
            "digraph {{ 0 [label=\"s,,k,\"] 1 [label=\"e,\n{item}\"] 2 [label=t] \
             0 -> 1 [label=k] 1 -> 0 [label={back}] 0 -> 2 [label=\"l,S12\"] }}"
        );
        steps(&read(&reader, &text).unwrap())
    };
    assert_eq!(dungeon("S12", "k"), Some(3));
    assert_eq!(dungeon("S12", "s"), None);
    assert_eq!(dungeon("s12", "k"), None);
    assert_eq!(dungeon("S1", "b"), None);
}

#[test]
fn a_file_may_hold_several_graphs() {
    let text = "graph one { start -- exit } graph two { start -- a -- exit }";
    assert_eq!(Reader::new().parse(text, &Budget::new()).unwrap().len(), 2);
    assert_eq!(steps(&read(&Reader::new().with_level("two"), text).unwrap()), Some(2));
}

#[test]
fn faults_have_a_place_and_a_cause() {
    assert_fails(
        Level::parse("graph {\n a -> b }"),
        "line 2, column 4: expected `--` in a `graph`",
    );
    assert_fails(
        Level::parse("graph { a [label=\"b] }"),
        "line 1, column 18: this string is never closed",
    );
    assert_fails(Level::parse("graph { a -- b"), "cut short");
    assert_fails(
        Level::parse("graph { a [label=hall] }"),
        "no start; left unbound: `hall` on a room",
    );
    assert_fails(Level::parse(&format!("graph {}", "{".repeat(100_000))), "limit of 120");
    let many = (0..3000).map(|node| node.to_string()).collect::<Vec<_>>().join(" ");
    assert_fails(Level::parse(&format!("graph {{ {{{many}}} -- {{{many}}} }}")), "edges");
}

#[test]
fn labels_are_what_graphviz_draws_and_values_what_programs_print() {
    let ways = [
        ("xlabel=\"red key\"", "headlabel=\"door red\""),
        ("label=\"red key\", xlabel=\"red key\"", "taillabel=red, label=red"),
        (r#"shape=Mrecord, label="{<in> \N|{<out> red key}}""#, "label=red"),
        ("label=\"caf&#233;&nbsp;key\"", "needs=\"caf&eacute;\""),
        ("label=<<table><tr><td>caf&eacute; key</td></tr></table>>", "needs=café"),
        (r#"label="\N key""#, r#"label="door side\l""#),
        (r#"label="\"red key\"""#, r#"label="Some(Door(\"red\"))""#),
        ("holds=\"('a', 'b')\"", "needs=\"{'a', 'b'}\", key=0"),
        ("holds=\"{'a': 2}\"", "needs=\"['a', 'a']\", weight=3"),
        (r#"holds="[\"a\"]", start=False"#, r#"needs="\"a\"", label="()""#),
    ];
    for (key, door) in ways {
        let text = format!("graph {{ start -- exit [{door}]; start -- side:in; side [{key}] }}");
        assert_eq!(steps(&read(&Reader::new().with_strict(), &text).unwrap()), Some(3), "{text}");
        assert_starter_agrees(&text);
    }
    for open in ["needs=\"[]\"", "needs=\"set()\"", "needs=None", "label=None"] {
        let text = format!("graph {{ node [label=\"\\N\"]; start -- exit [{open}] }}");
        assert_eq!(steps(&read(&Reader::new().with_strict(), &text).unwrap()), Some(1), "{text}");
    }
}

#[test]
fn subgraphs_and_keys_have_their_scopes() {
    let graphs = [
        ("graph { start -- exit [key=0, needs=a]; start -- exit [key=1] }", Some(1)),
        ("graph { start -- exit [key=0]; exit -- start [key=0, needs=a] }", None),
        ("graph { subgraph s { a } edge [needs=a]; subgraph s { start -- exit } }", None),
        ("graph { { subgraph s { edge [needs=a] } } subgraph s { start -- exit } }", Some(1)),
        ("graph { { graph [goal=keys] } start -- exit }", Some(1)),
    ];
    for (text, expected) in graphs {
        assert_eq!(steps(&Level::parse(text).unwrap()), expected, "{text}");
    }
}

#[test]
fn every_attribute_is_understood_or_named() {
    let doubts = [
        ("start -- exit [cost=3]", "`cost=3` on a passage"),
        ("start -- exit [passable=false]", "`passable=false` on a passage"),
        ("start [key=1]; start -- exit [key=1]", "tells parallel edges apart"),
        ("start -- exit; spawn -- exit", "guessed: room `spawn` as `start`"),
        ("start [key=a]; start -- b -- exit [needs=a]", "`a` is taken as kept"),
        ("lives=3; start -- exit", "`lives = 3`"),
        ("{ spent=a } start -- exit", "`spent = a`"),
    ];
    for (body, assumed) in doubts {
        let text = format!("graph {{ {body} }}");
        assert_assumes(Level::parse(&text), assumed);
        assert_starter_agrees(&text);
    }
}
