import copy
import pickle
import pickletools
from pathlib import Path

import pytest

import moonring
from moonring import _stored, game, maze, xor

# Written once by `python test_pickles.py`, and never again: every release must read it.
FIXTURE = Path(__file__).with_name("version-1.pickle")


def things():
    """One of each class. Each has only one right answer, which no later release can change."""
    audit = maze.audit("1A0a>.", legend={">": "one-way right"})
    graph = maze.GraphBuilder().start("a").key("b", "k").exit("c").passage("a", "b")
    rooms = maze.audit(graph.passage("a", "c", graph.door("k")).build())
    return [
        *[audit, audit.level, audit.route, audit.route.story(), rooms],
        *[maze.solve("f0.F..1"), maze.solve("0A1"), maze.verify("0.1", "R"), maze.impasse("0A1")],
        *[maze.read("01").start().moves(), maze.generate(9, 9, 1, seed=1)],
        *[game.solve("nim:3", "nim:5"), game.rig(["nim:5/nim:6", "nim:6"]), game.period("kayles")],
        *[game.values("kayles", 9), game.draw("sphere:3")],
        *[xor.solve(["11", "01"], "11"), xor.inverse(["11", "01"]), xor.echelon([1 << 70, 3])],
        xor.subset([1 << 70, 3], 3),
    ]


def stateful():
    return maze.Oracle("f0.F..1", time_limit=60), xor.Basis([3, 3, 5, 6])


def assert_alike(loaded, original):
    assert type(loaded) is type(original)
    assert loaded == original
    assert repr(loaded) == repr(original)
    if hasattr(original, "_repr_svg_"):
        assert loaded._repr_svg_() == original._repr_svg_()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trips(protocol):
    for thing in things():
        assert_alike(pickle.loads(pickle.dumps(thing, protocol)), thing)


def test_copies_and_hashes():
    for thing in things():
        assert_alike(copy.deepcopy(thing), thing)
        assert isinstance(thing, list) or hash(copy.deepcopy(thing)) == hash(thing)


def test_the_pickles_of_version_1():
    loaded, (oracle, basis) = pickle.loads(FIXTURE.read_bytes())
    assert len(loaded) == len(things())
    for old, new in zip(loaded, things()):
        assert_alike(old, new)
    assert oracle.steps_left() == 7
    assert (basis.rank, basis.inserted, basis.find(6).indices) == (2, 4, [0, 2])


def test_the_fixture_has_every_class_and_names_only_one_function():
    operations = list(pickletools.genops(FIXTURE.read_bytes()))
    later = {"maze.Edit", "maze.Fixes", "maze.Lost", "maze.UnmetCondition", "xor.Distance"}
    later |= {"maze.KeyLogic", "maze.KeysNeeded", "xor.Decoding"}
    later |= {"maze.Fill", "maze.PlacedItem", "maze.Pool", "maze.Seeds", "maze.Trap"}
    assert set(_stored._classes) - later <= {argument for _, argument, _ in operations}
    names = {argument for operation, argument, _ in operations if operation.name == "GLOBAL"}
    assert names == {"moonring._stored restore"}


def test_a_newer_pickle_is_refused(monkeypatch):
    monkeypatch.setattr(_stored, "VERSION", _stored.VERSION + 1)
    newer = pickle.dumps(maze.read("01"))
    monkeypatch.undo()
    with pytest.raises(moonring.Error, match="newer release"):
        pickle.loads(newer)


def test_errors_cross_processes():
    for call in lambda: maze.solve("0?1"), lambda: maze.solve("no/file"):
        with pytest.raises(moonring.Error) as raised:
            call()
        loaded = pickle.loads(pickle.dumps(raised.value))
        assert (repr(loaded), vars(loaded)) == (repr(raised.value), vars(raised.value))


if __name__ == "__main__":
    with FIXTURE.open("xb") as file:
        pickle.dump((things(), stateful()), file, protocol=3)
