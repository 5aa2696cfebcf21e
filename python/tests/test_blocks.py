"""Blocks, plates, ice, tolls and teleports."""

import pickle

import pytest

import moonring
from moonring import maze


def corner() -> maze.Level:
    grid = maze.GridBuilder(3, 6).block(0, 1).start(0, 2).plate(0, 4, "p").exit(2, 5)
    return grid.when(2, 5, "all p").build()


def test_an_audit_names_the_block_that_is_stuck():
    report = maze.audit(corner())
    assert report.verdict == "flawed"
    assert "the block at row 1, column 1 can never move again" in report.to_text()
    assert "data-block" in report.to_svg()


def test_states_have_blocks_and_the_oracle_knows_them():
    level = corner()
    assert level.start().blocks == [(0, 1)]
    stuck = level.start().step("L")
    assert stuck == level.state_at((0, 1), blocks=[(0, 0)])
    oracle = maze.Oracle(level)
    assert oracle.steps_left(stuck) is None
    assert oracle.steps_left(level.start()) == maze.solve(level).steps == 11
    with pytest.raises(moonring.Error, match="1 block"):
        level.state_at((0, 2), blocks=[])


def test_every_rule_is_built_and_survives_a_pickle():
    grid = maze.GridBuilder(1, 9).start(0, 0).resets(0, 0).key(0, 1, "gold").ice(0, 1)
    grid.key(0, 2, "silver").door(0, 3, {"medal": "all"}).toll(0, 4, "gold").teleport(0, 5, "t")
    grid.landing(0, 6, "t").toggles(0, 7, "lamp").once(0, 7).exit(0, 8)
    level = grid.group("medal", ["gold", "silver"]).build()
    assert pickle.loads(pickle.dumps(level)) == level
    route = maze.solve(level).route
    assert route == "RRRRRR"
    assert {"toll", "teleport"} <= {event.action for event in route.story()}


def test_a_graph_has_tolls():
    graph = maze.GraphBuilder().start("bank").key("bank", "coin").key("isle", "crown")
    graph.passage("bank", "isle").toll("coin").plate("bank", "home").win("crown and home")
    assert maze.solve(graph.build()).status == "unsolvable"
    assert maze.solve(graph.key("isle", "coin").build()).steps == 2
