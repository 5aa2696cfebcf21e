import json
import pickle
from pathlib import Path

import pytest

from moonring import Error, maze

WORLD = Path("examples/fill/world.json")
POOL = Path("examples/fill/pool.toml")


def test_a_seed_has_a_level_that_passes_and_a_route_that_wins():
    seed = maze.fill(WORLD, POOL, seed=3, spoiler=True, strict=True)
    assert seed
    assert seed.status == "filled"
    assert len(seed.placement) == 12
    assert maze.audit(seed.level).passed
    assert maze.verify(seed.level, seed.route)
    needed = [item for sphere in seed.playthrough for item in sphere]
    assert set(needed) < set(seed.placement)
    assert set(seed.required_locations) <= {item.at for item in needed}
    assert "sphere 1" in seed.to_text()
    assert pickle.loads(pickle.dumps(seed)) == seed
    assert json.loads(json.dumps(seed.to_dict()))["placement"][0].keys() == {"at", "item"}


def test_many_seeds_are_those_of_their_numbers():
    pool = pickle.loads(pickle.dumps(maze.Pool(POOL)))
    seeds = maze.fill_many(WORLD, pool, seed=10, count=20, jobs=2)
    assert [it.seed for it in seeds] == list(range(10, 30))
    assert seeds[4].placement == maze.fill(WORLD, POOL.read_text(), seed=14).placement
    assert ("Bombs", ["pit"], 20) in seeds.nearly_fixed
    assert seeds.attempts >= 20


def test_a_trap_can_be_accepted_or_allowed():
    level = maze.read("1A.ab0>.\n", legend={">": "one-way right"})
    refusal = maze.fill(level)
    assert not refusal
    assert refusal.level is None
    assert (refusal.status, refusal.cause, refusal.trap.to) == ("impossible", "trap", (0, 6))
    assert maze.fill(level, accept=[(refusal.trap.from_, refusal.trap.to)])
    assert maze.fill(level, allow="soft-lock")
    assert maze.fill(level, warp=True)


def test_a_dictionary_is_a_pool_and_takes_an_earlier_placement():
    pool = {"locations": [(0, 0), (0, 2)], "items": [{"name": "a"}]}
    first = maze.fill(".0.A1\n", pool)
    again = maze.fill_many(".0.A1\n", {**pool, "placed": first.placement}, count=10)
    assert all(it.placement == first.placement for it in again)
    with pytest.raises(Error, match="is a wall"):
        maze.fill("#0.A1\n", pool)
    with pytest.raises(TypeError, match="a pool must be"):
        maze.fill(".0.A1\n", 7)


def test_reach_takes_items_or_kinds():
    world, pool = maze.read(WORLD), maze.Pool(POOL)
    assert world.reach(pool=pool).locations == ["ridge", "crater", "dunes", "pit"]
    armed = world.reach(["Missiles", "Missiles"], pool=pool)
    assert "lobby" in armed
    assert "store" not in armed
    assert not armed.has_goal
    assert armed.places == world.reach({"missile": 4}, pool=pool).places
    assert armed.places == world.reach({"missile": 4}).places
    assert "lobby" in world.reach("Missiles", pool=pool, placed={"pit": "Missiles"})
    with pytest.raises(Error, match="`Missiles`"):
        world.reach("Misiles", pool=pool)
