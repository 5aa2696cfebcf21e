import json
import pickle

from moonring import maze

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
