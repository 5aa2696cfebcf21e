"""Python's results have the fields of the command's JSON, and are unconfirmed when it is."""

import pickle
from pathlib import Path

import pytest

from moonring import game, maze, xor

SPENDTHRIFT = "examples/levels/spendthrift.txt"
SMALL_KEYS = "examples/legends/small-keys.toml"
LADDER = "digraph { start -> exit [label=ladder] }"


def is_within(printed, result):
    """Python also has the fields that the command leaves out."""
    if isinstance(printed, dict):
        return all(name in result and is_within(it, result[name]) for name, it in printed.items())
    if isinstance(printed, list):
        return len(printed) == len(result) and all(map(is_within, printed, result))
    return printed == result


@pytest.fixture
def ladder(tmp_path):
    (tmp_path / "ladder.dot").write_text(LADDER)
    return str(tmp_path / "ladder.dot")


@pytest.mark.parametrize(
    ("question", "flag"),
    [("solve", "quick"), ("solve", "assume"), ("audit", "quick"), ("audit", "all_soft_locks")],
)
def test_many_results_are_the_commands(command, ladder, question, flag):
    formats = sorted(map(str, Path("examples/formats").iterdir()))
    files = [SPENDTHRIFT, ladder, *formats, "missing.txt"]
    words = f"{' '.join(files)} --legend {SMALL_KEYS} --{flag.replace('_', '-')}"
    printed = command(f"maze {question} {words}")
    results = getattr(maze, f"{question}_many")(files, legend=SMALL_KEYS, **{flag: True})
    assert len(printed) == len(results) == len(files)
    for fields, result in zip(printed, results):
        assert is_within(fields, result.to_dict()), fields
    assert results[-1].status == "error"


def test_single_results_are_the_commands(command, ladder):
    for file, route in (SPENDTHRIFT, "RRD"), (ladder, "start"):
        [printed] = command(f"maze verify {file} --legend {SMALL_KEYS} --route {route}")
        assert is_within(printed, maze.verify(file, route, legend=SMALL_KEYS).to_dict())
        [printed] = command(f"maze fix {file} --legend {SMALL_KEYS}")
        assert is_within(printed, maze.fix(file, legend=SMALL_KEYS).to_dict())
    [printed] = command(f"maze key-logic {SPENDTHRIFT} --legend {SMALL_KEYS} --key small")
    places = {tuple(place["at"]): place["keys"] for place in printed["places"]}
    assert places == maze.key_logic(SPENDTHRIFT, "small", legend=SMALL_KEYS) != {}


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("solve kayles:20 treblecross:10", lambda: game.solve("kayles:20", "treblecross:10")),
        ("solve nim:5 nim:5", lambda: game.solve(5, 5)),
        ("rig 8 10", lambda: game.rig(8, 10)),
        ("values kayles --up-to 200", lambda: game.values("kayles", 200)),
        ("values torus --up-to 9", lambda: game.values("torus", 9)),
        ("period lasker", lambda: game.period("lasker")),
        ("draw torus:7", lambda: game.draw("torus:7")),
    ],
)
def test_results_of_games_are_the_commands(command, words, ask):
    [printed] = command(f"game {words}")
    assert is_within(printed, ask().to_dict())


@pytest.mark.parametrize(
    ("name", "rows", "ask"),
    [
        ("inverse", "11 01", xor.inverse),
        ("inverse", "11 11", xor.inverse),
        ("echelon --transform", "011 110", lambda file: xor.echelon(file, transform=True)),
        ("distance --count", "1010101 0110011", lambda file: xor.distance(file, count=True)),
        ("distance", "XZZXI IXZZX XIXZZ ZXIXZ", xor.distance),
    ],
)
def test_results_about_matrices_are_the_commands(command, tmp_path, name, rows, ask):
    file = tmp_path / "matrix.txt"
    file.write_text(rows.replace(" ", "\n") + "\n")
    [printed] = command(f"xor {name} {file}")
    result = ask(file)
    if getattr(result, "matrix", None) is not None:
        assert (printed.pop("rows"), printed.pop("columns")) == result.matrix.shape
    assert printed
    assert is_within(printed, result.to_dict())


def test_nothing_passes_on_an_open_assumption():
    audit = maze.audit(LADDER)
    assert (audit.verdict, audit.verdict_if_assumed, audit.passed) == (
        "unconfirmed",
        "sound",
        False,
    )
    assert audit.to_text().startswith("unconfirmed")
    verdict = maze.verify(LADDER, "start exit")
    assert (verdict.valid, bool(verdict)) == (True, False)
    for result in audit, verdict, maze.solve(LADDER), maze.fix(LADDER):
        loaded = pickle.loads(pickle.dumps(result))
        assert loaded == result
        assert (loaded.unconfirmed, len(loaded.assumptions)) == (True, 1)


def test_assumptions_can_be_taken_as_true():
    level = pickle.loads(pickle.dumps(maze.read(LADDER, assume=True)))
    unread = maze.audit(LADDER, assume=True)
    for audit in unread, maze.audit(level), maze.audit(maze.read(LADDER), assume=True):
        assert (audit.verdict, audit.passed, audit.unconfirmed) == ("sound", True, False)
        assert len(audit.assumptions) == 1


def test_a_flaw_can_be_allowed():
    assert not maze.audit("01a").passed
    assert maze.audit("01a", allow="unreachable-keys").passed
    assert not maze.audit_many(["01a"], allow=["soft-lock"])[0].passed


def test_a_fix_keeps_to_the_edits_that_are_asked_for():
    [[wall]] = maze.fix("0#1").fixes
    assert maze.audit(maze.read("0#1").with_edit(wall)).passed
    for edits in "add-key,two-way", ["two-way", "add-key"]:
        found = maze.fix("0#1", edits=edits)
        assert (found.fixes, found.tried) == ([], ["add-key", "two-way"])
