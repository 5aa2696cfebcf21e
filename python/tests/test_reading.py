"""Assumptions, strict reading and tables."""

import pickle

import numpy as np
import pytest

import moonring
from moonring import maze

LADDER = "digraph { start -> exit [label=ladder] }"
TILES = {1: "wall", -1: "floor", 10: "start", 11: "exit"}


def test_an_assumption_says_how_to_settle_it():
    level = maze.read(LADDER)
    (assumption,) = level.assumptions
    assert "`ladder`" in assumption
    assert "legend" in assumption
    assert level.remarks == ["known by name: room `exit` is exit, room `start` is start"]
    assert pickle.loads(pickle.dumps(level)).assumptions == level.assumptions


def test_strict_reading_refuses_what_a_legend_does_not_settle():
    for options in [{"strict": True}, {"legend": {"strict": True}}]:
        with pytest.raises(moonring.Error, match="refuses 1 assumption"):
            maze.solve(LADDER, **options)
    assert maze.solve(LADDER, strict=False).steps == 1
    settled = {"passage-labels": {"ladder": "ignore"}}
    assert maze.solve(LADDER, strict=True, legend=settled).steps == 1


def test_warp_and_the_new_rules_are_read_and_pickled():
    pit = "digraph { start -> pit; pit [key=a]; start -> exit [when=a] }"
    assert maze.solve(pit).steps is None
    assert maze.solve(maze.read(pit), warp=True).steps == 3
    level = maze.read(pit, warp=True)
    assert pickle.loads(pickle.dumps(level)) == level != maze.read(pit)
    assert maze.solve("a0a", goal="every-key").steps == 3


def test_an_array_may_hold_tile_numbers():
    tiles = [[10, 1, 11], [-1, -1, -1]]
    for source in [tiles, np.array(tiles), np.array(tiles, dtype=np.int8), map(iter, tiles)]:
        assert maze.solve(source, legend=TILES, strict=True).steps == 4
    assert '"-1" = "guess"' in maze.legend(tiles)
    with pytest.raises(moonring.Error, match="tile numbers, which need a legend"):
        maze.solve(np.eye(3, dtype=int))
