import pickle
import random
from collections import deque
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import moonring
from moonring import maze

ROWS = ["0.a", ".#A", ".#1"]
SPENDTHRIFT = "examples/levels/spendthrift.txt"
SMALL_KEYS = "examples/legends/small-keys.toml"


def textbook(rows):
    cells = {(r, c): glyph for r, row in enumerate(rows) for c, glyph in enumerate(row)}
    start = (next(at for at, glyph in cells.items() if glyph == "0"), frozenset())
    steps, queue = {start: 0}, deque([start])
    while queue:
        (r, c), keys = state = queue.popleft()
        if cells[r, c] == "1":
            return steps[state]
        for at in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            glyph = cells.get(at, "#")
            if glyph != "#" and not (glyph.isupper() and glyph.lower() not in keys):
                after = (at, keys | {glyph} if glyph.islower() else keys)
                if after not in steps:
                    steps[after] = steps[state] + 1
                    queue.append(after)
    return None


def test_solutions_match_the_textbook_search():
    chance, levels = random.Random(1), []
    for _ in range(200):
        cells = ["0", "1", *chance.choices("....##abcABC", k=28)]
        chance.shuffle(cells)
        levels.append(["".join(cells[at : at + 6]) for at in range(0, 30, 6)])
    solutions = maze.solve_many(levels)
    assert [solution.steps for solution in solutions] == [textbook(rows) for rows in levels]
    assert solutions == [maze.solve(rows) for rows in levels] == maze.solve_many(levels, jobs=1)
    assert {solution.status for solution in solutions} == {"solved", "unsolvable"}
    assert all(maze.verify(s.level, s.route) for s in solutions if s.status == "solved")


CHARACTERS = np.array([list(row) for row in ROWS])
CODES = np.array([list(row.encode()) for row in ROWS])


@pytest.mark.parametrize(
    "source",
    [
        "\n".join(ROWS),
        "3 3\r\n" + "\r\n".join(ROWS),
        ROWS,
        [row + "\n" for row in ROWS],
        tuple(map(list, ROWS)),
        np.array(ROWS),
        np.array(ROWS, "S"),
        CHARACTERS,
        CHARACTERS.astype("S"),
        np.asfortranarray(CHARACTERS),
        CODES.astype(">u2"),
        CODES[::-1].copy()[::-1],
        list(CODES),
        maze.read(ROWS),
        maze.read(ROWS).to_json(),
    ],
)
def test_every_form_of_a_level(source):
    assert maze.solve(source).route == "RRDD"


def test_a_str_is_a_text_or_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "level.txt", "level01":
        Path(name).write_text("0....1")
        assert maze.solve(name) == maze.solve(Path(name))
        assert (maze.solve(name).steps, maze.solve(name).file) == (5, name)
    texts = "01", "0.aA1", "a0.A1", "10..ab", "1.A.0.ab", "0abcABC1", "0.abc.1.ABC", "level01\n"
    assert [maze.solve(text).steps for text in texts] == [1, 4, 5, 1, 8, 7, 6, 1]
    for missing in "level10.txt", "LEVEL10.DAT", "levels/01", Path("01"):
        with pytest.raises(moonring.FileError, match=str(missing)) as raised:
            maze.solve(missing)
        assert isinstance(raised.value, OSError)


@pytest.mark.parametrize("legend", [None, "generated"])
@pytest.mark.parametrize(
    "name",
    ["level01", "Level01", "LEVEL10", "L01", "Lvl01", "E1M0", "map1.0", "room_01", "0.a1.bc"],
)
def test_the_name_of_a_missing_file_is_never_solved(name, legend):
    with pytest.raises(moonring.FileError):
        maze.solve(name, legend=legend)
    assert [it.status for it in maze.solve_many([name, "01"], legend=legend)] == ["error", "solved"]


def test_what_could_be_a_file_or_a_level_is_an_error_that_says_how_to_be_plain(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("01").write_text("0..1")
    for doubtful in "01", "level01":
        with pytest.raises(moonring.Error, match=r"pathlib\.Path.*line break"):
            maze.solve(doubtful)
    assert (maze.solve(Path("01")).steps, maze.solve("01\n").steps) == (3, 1)
    for names in ["map0.txt", "map1.txt"], ("level0", "level1"), np.array(["a/0", "a/1"]):
        for legend in None, "generated":
            with pytest.raises(moonring.Error, match="audit_many"):
                maze.audit(names, legend=legend)
    lake = {"S": "start", "F": "floor", "H": "wall", "G": "exit"}
    assert maze.solve(["SFFF", "FHFH", "FFFH", "HFFG"], legend=lake).steps == 6


@pytest.mark.parametrize(
    "legend",
    [
        {"*": "start", "X": "exit"},
        {"glyphs": {"*": "start", "X": "exit"}, "keys": {"a": {"spent": True}}},
        '[glyphs]\n"*" = "start"\nX = "exit"',
        "examples/legends/key-task.toml",
        Path("examples/legends/key-task.toml"),
    ],
)
def test_every_form_of_a_legend(legend):
    assert maze.solve("*..X", legend=legend).route == "RRR"


def test_the_keywords_of_reading():
    assert maze.solve("a.0.1", goal="keys").route == "LL"
    assert maze.solve(maze.read("a.0.1"), goal="keys-then-exit").steps == 6
    assert maze.solve("0...1", start=(0, 2), exit=[(0, 1), (0, 4)]).route == "L"
    two = "1 2\n01\n1 3\n1.0\n"
    assert maze.solve(two, level=1).route == "LL"
    assert [solution.label for solution in maze.solve_many(two)] == [0, 1]
    assert maze.read_all(two) == [maze.read("01"), maze.read("1.0")]
    assert maze.solve("0.a").goal_assumed
    assert "goal='keys'" in repr(maze.solve("0.a"))
    assert maze.solve("*.>.X", legend=maze.legend("*.>.X"), exit=(0, 4)).steps == 4


def test_an_audit():
    audit = maze.audit(SPENDTHRIFT, legend=SMALL_KEYS)
    assert (audit.status, audit.passed) == ("solved", False)
    assert audit.required_keys == ["small"]
    assert audit.spheres[0] == [maze.Placed(name="small", at=(1, 5))]
    state = audit.level.start()
    for letter in audit.soft_lock.route:
        state = state.step(letter)
    assert maze.Oracle(audit.level).steps_left(state) is None
    assert maze.audit(ROWS).passed


def test_what_a_limit_leaves_unfinished_is_unknown():
    audit = maze.audit(maze.generate(201, 201, 8, seed=1), memory_limit=0)
    assert (audit.status, audit.reason, audit.soft_lock) == ("unknown", "memory", "unknown")
    assert not audit.passed
    unread = maze.solve("examples/levels/moonrise.txt", memory_limit=0)
    assert (unread.status, unread.steps, unread.level) == ("unknown", None, None)


def test_a_route_is_a_str_that_knows_its_level():
    route = maze.solve("f0.F..1").route
    assert isinstance(route, str)
    assert (route, len(route), route.steps, f"{route}") == ("LRRRRRR", 7, 7, "LRRRRRR")
    assert {route: 1} == {"LRRRRRR": 1}
    story = [(event.steps, event.action, event.at) for event in route.story()]
    assert story == [(1, "key", (0, 0)), (4, "door", (0, 3)), (7, "exit", (0, 6))]
    assert maze.Route(route.level, "l r") == "LR"
    with pytest.raises(moonring.Error, match="step 2"):
        maze.Route(route.level, "RR")


def test_verdicts():
    assert maze.verify(ROWS, "RRDD").status == "valid"
    assert not maze.verify(ROWS, "RRD")
    assert maze.verify(ROWS, "RD").step == 1
    assert "wall" in maze.verify(ROWS, "RD").cause


def test_pictures():
    solution, audit = maze.solve(ROWS), maze.audit(SPENDTHRIFT, legend=SMALL_KEYS)
    things = [solution.level, solution.route, solution, audit, audit.soft_lock, maze.solve("0A1")]
    pictures = [thing._repr_svg_() for thing in things]
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    assert len(set(pictures)) == len(things)
    assert "<html" in audit.to_html()
    assert "4 steps" in solution.to_text()
    assert maze.solve_many(["?"])[0]._repr_svg_() is None


def test_an_impasse():
    impasse = maze.impasse("0bA.a1")
    assert (impasse.places_reached, impasse.missing_kinds) == (2, ["a"])
    assert impasse.shut_doors[0].door == maze.Placed(name="a", at=(0, 2))
    assert maze.impasse(ROWS) is None


def test_the_generator_is_the_commands(command):
    level = maze.generate(rows=15, columns=21, keys=3, loops=2, seed=7)
    [printed] = command("maze generate --rows 15 --columns 21 --keys 3 --loops 2 --seed 7")
    assert (level.text, level.steps, level.seed) == (printed["text"], printed["steps"], 7)
    assert maze.solve(level).steps == maze.solve(level.text).steps == level.steps
    unseeded = maze.generate(15, 21, 3)
    assert unseeded == maze.generate(15, 21, 3, seed=unseeded.seed)


def test_the_builders():
    grid = maze.GridBuilder(2, 4).start(0, 0).wall(1, 0).portal(0, 1, "p").portal(1, 1, "p")
    grid.key(1, 2, "k").spent("k").wall(0, 2).door(1, 3, {"k": 1}).exit(0, 3).one_way(0, 3, "up")
    assert maze.solve(grid.build()).route == "RRRU"
    graph = maze.GraphBuilder().start("a").key("b", "k").room("c").goal("keys")
    assert maze.solve(graph.one_way("a", "b").build()).route == "a b"
    with pytest.raises(moonring.Error, match="another builder"):
        graph.passage("a", "c", maze.GraphBuilder().door("k"))


def test_parallel_passages_stay_apart():
    graph = maze.GraphBuilder().start("a").exit("c").key("a", "x").key("a", "y")
    graph.spent("x").spent("y").one_way("a", "b", graph.door("x")).one_way(
        "a", "b", graph.door("y")
    )
    level = graph.one_way("b", "c", graph.door("x")).build()
    [best] = maze.Oracle(level).best_moves()
    assert level.start().step(best).held == {"x": 1}
    assert level.start().step(best).step("c").finished
    doors = [event.name for event in maze.Route(level, "a b c").story() if event.action == "door"]
    assert doors == ["y", "x"]
    with pytest.raises(moonring.Error, match="several passages"):
        level.start().step("b")


def test_the_oracle_along_a_random_walk():
    oracle, chance = maze.Oracle(maze.generate(11, 11, 2, loops=3, seed=2)), random.Random(2)
    state = oracle.level.start()
    assert oracle.steps_left() == maze.solve(oracle.level).steps
    for _ in range(100):
        left = oracle.steps_left(state)
        closer = [move for move in state.moves() if oracle.steps_left(state.step(move)) == left - 1]
        assert oracle.best_moves(state) == closer != []
        assert oracle.steps_left(oracle.level.state_at(*state.places, holding=state.held)) == left
        state = state.step(chance.choice(state.moves()))
    assert oracle.memory_used > 0


def test_states():
    level = maze.read(SPENDTHRIFT, legend=SMALL_KEYS)
    assert len({level.start(), level.start().step("R").step("L"), level.state_at((1, 1))}) == 1
    assert level.state_at((1, 1), taken=[(1, 5)]).held == {"small": 1}
    assert maze.Oracle(level).steps_left(level.state_at((1, 1), opened=[(4, 3)])) is None
    with pytest.raises(moonring.Error, match="wall"):
        level.start().step("U")
    with pytest.raises(moonring.Error, match="another level"):
        maze.Oracle("01").steps_left(level.start())
    with pytest.raises(moonring.Error, match="not one of the moves"):
        level.start().step(maze.read("10").start().moves()[0])


def test_the_things_of_a_level():
    level = maze.read(ROWS)
    assert [(key.name, key.at) for key in level.keys] == [("a", (0, 2))]
    assert [(door.name, door.at) for door in level.doors] == [("a", (1, 2))]
    assert (level.walls, level.exits) == ([(1, 1), (2, 1)], [(2, 2)])
    assert (level.flags, level.assumptions, level.has_warp) == ([], [], False)
    assert level.with_warp().has_warp
    assert level.with_warp().with_warp(False) == level


def test_flags_and_the_warp_on_a_grid():
    grid = maze.GridBuilder(1, 7).exit(0, 0).when(0, 1, "ready").start(0, 2).one_way(0, 3, "R")
    grid.toggles(0, 4, "red").sets(0, 5, "lit").clears(0, 6, "blue").flag("blue", True)
    stuck = grid.condition("ready", "red and lit and not blue").build()
    assert maze.solve(stuck).status == "unsolvable"
    level = grid.warp().build()
    assert level == stuck.with_warp()
    assert level.flags == ["blue", "lit", "red"]
    route = maze.solve(level).route
    assert route == "RRRRWLL"
    assert [(event.action, event.name, event.is_on) for event in route.story()] == [
        ("switch", "red", True),
        ("switch", "lit", True),
        ("switch", "blue", False),
        ("warp", "", None),
        ("condition", "ready", None),
        ("exit", "", None),
    ]

    assert level.start().flags_on == ["blue"]
    state = level.state_at((0, 6), flags={"red": True, "lit": True, "blue": False})
    [best] = maze.Oracle(level).best_moves(state)
    assert (best.is_warp, best.direction, best.to) == (True, None, (0, 2))
    assert state.step(best) == state.step("W")
    assert state.step("W").flags_on == ["lit", "red"]
    with pytest.raises(moonring.Error, match="did you mean `red`"):
        level.state_at((0, 2), flags={"redd": True})
    with pytest.raises(TypeError):
        level.state_at((0, 2), flags={"red": "off"})
    with pytest.raises(moonring.Error, match="no warp"):
        stuck.start().step("R").step("W")


def test_conditions_and_winning_on_a_graph():
    graph = maze.GraphBuilder().start("ship").warp().region("ship", "Surface").win("boss and alarm")
    for _ in range(5):
        graph.key("pit", "missile")
    graph.one_way_when("ship", "pit", "not alarm").toggles("pit", "alarm").key("lair", "boss")
    level = graph.passage_when("ship", "lair", "5 missile", graph.door("missile")).build()
    route = maze.solve(level).route
    assert (level.goal, route) == ("win", "ship pit ship lair")
    story = route.story()
    assert (story[1].text, story[1].count) == ("picks up 5 keys missile", 5)
    assert (story[-1].action, story[-1].name) == ("win", "boss and alarm")
    assert level.start().step("pit").step("ship").step("lair").finished
    with pytest.raises(moonring.Error, match="at character 5"):
        graph.passage_when("ship", "pit", "a or").build()


@pytest.mark.parametrize(
    ("goal", "route"), [("keys", "R"), ("every-key", "RRR"), ("every-key-then-exit", "RRRL")]
)
def test_the_goals(goal, route):
    grid = maze.GridBuilder(1, 4).start(0, 0).key(0, 1, "a").exit(0, 2).key(0, 3, "a")
    assert maze.solve(grid.goal(goal).build()).route == route


def test_an_unmet_condition():
    level = maze.GridBuilder(1, 3).start(0, 0).key(0, 0, "a").when(0, 1, "2 a").exit(0, 2).build()
    impasse = maze.impasse(level)
    assert impasse.unmet_conditions == [maze.UnmetCondition(text="2 a", from_=(0, 0), to=(0, 1))]
    assert impasse.keys == level.keys
    assert pickle.loads(pickle.dumps(impasse)) == impasse
