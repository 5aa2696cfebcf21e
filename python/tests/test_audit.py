import json
import pickle

import pytest

from moonring import Error, maze

PITS = ".←0$+1\n##↓###\n##.###"


def audit(level=PITS, **options):
    return maze.audit(level, legend="generated", **options)


def test_a_quick_audit_decides_and_leaves_the_rest():
    report = audit(quick=True)
    assert (report.verdict, report.shortest, report.soft_lock.shortest) == ("flawed", False, False)
    assert (report.required_keys, report.reason) == ("unknown", None)
    assert maze.verify(
        PITS, maze.solve(PITS, legend="generated", quick=True).route, legend="generated"
    )
    assert [found.shortest for found in maze.solve_many(["0.1"], quick=True)] == [False]


def test_fatal_steps_can_be_accepted_from_a_list_or_a_file(tmp_path):
    report = audit(all_soft_locks=True)
    first, second = report.fatal_steps
    assert (first.from_, first.to, second.to) == ((0, 2), (0, 1), (1, 2))
    assert (first.route, [thing.name for thing in first.lost]) == ("RLL", ["exit"])
    assert [thing.name for thing in report.soft_lock.lost] == ["small", "exit"]
    assert report.fatal_steps_complete
    assert pickle.loads(pickle.dumps(report)) == report
    assert not audit(accept=[first]).passed
    assert audit(accept=[first, ((0, 2), (1, 2))]).passed
    (tmp_path / "known.json").write_text(json.dumps(report.to_dict()))
    accepted = audit(accept=tmp_path / "known.json")
    assert (accepted.passed, accepted.verdict) == (True, "flawed")


def test_the_accepted_steps_of_one_level_do_not_count_for_another(tmp_path):
    pits, other, known = (tmp_path / name for name in ("pits.txt", "other.txt", "known.json"))
    for file in pits, other:
        file.write_text(PITS, encoding="utf-8")
    listed = audit(pits, all_soft_locks=True).to_dict()
    none_listed = {"file": str(other), "fatal_steps": []}
    known.write_text(f"{json.dumps(listed)}\n{json.dumps(none_listed)}\n")
    assert audit(pits, accept=known).passed
    assert not audit(other, accept=known).passed
    assert maze.fill(pits, legend="generated", accept=known, seed=0)
    assert not maze.fill(other, legend="generated", accept=known, seed=0)
    with pytest.raises(Error, match="nothing says which this is"):
        audit(accept=known)


def test_a_level_that_was_read_finds_its_accepted_steps_by_its_name(tmp_path):
    levels = maze.read_all("digraph a { start -> exit; start -> pit }", assume=True)
    levels += maze.read_all("digraph b { start -> exit; start -> pit }", assume=True)
    known = tmp_path / "known.json"
    lists = [("a", []), ("b", [{"from": "start", "to": "pit"}])]
    known.write_text("".join(json.dumps({"level": name, "fatal_steps": it}) for name, it in lists))
    assert [maze.audit(level, accept=known).passed for level in levels] == [False, True]


def test_a_fix_can_be_applied():
    level = maze.read(PITS, legend="generated")
    (edits,) = maze.fix(level, edits="two-way").fixes
    assert [edit.edit for edit in edits] == ["two-way", "two-way"]
    for edit in edits:
        level = level.with_edit(edit)
    assert maze.audit(level).passed
    assert maze.fix(level) == maze.Fixes(needed=False, fixes=[])


def test_a_sound_level_passes():
    assert maze.audit(maze.generate(15, 21, 2, one_way_cells=3, sound=True, seed=1)).passed
