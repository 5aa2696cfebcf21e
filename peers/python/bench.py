"""The Python package beside the textbook search, `galois` and `ldpc`, on one thread.

    pip install . --group bench && python peers/python/bench.py [WORD...]

Both sides of a row run in turn in this process, by processor time, and must give the same answer.
"""

from __future__ import annotations

import functools
import itertools
import random
import statistics
import sys
import time
import timeit
from collections import deque
from collections.abc import Callable

import numpy as np

from moonring import game, maze, xor

SIDE = 50


def textbook(text: str) -> int | None:
    """Breadth-first search over (row, column, keys), as 1194 is usually solved."""
    grid = text.split()
    rows, columns = len(grid), len(grid[0])
    row, column = divmod("".join(grid).index("0"), columns)
    seen = [[[False] * 64 for _ in range(columns)] for _ in range(rows)]
    seen[row][column][0] = True
    queue = deque([(row, column, 0, 0)])
    while queue:
        row, column, keys, steps = queue.popleft()
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= r < rows and 0 <= c < columns):
                continue
            glyph, held = grid[r][c], keys
            if glyph != ".":
                if glyph == "#" or ("A" <= glyph <= "F" and not keys >> ord(glyph) - 65 & 1):
                    continue
                if glyph == "1":
                    return steps + 1
                if "a" <= glyph <= "f":
                    held |= 1 << ord(glyph) - 97
            if not seen[r][c][held]:
                seen[r][c][held] = True
                queue.append((r, c, held, steps + 1))
    return None


def corridors(chance: random.Random) -> list[str]:
    cells = ["."] + ["#"] * (SIDE * SIDE - 1)
    path = [(0, 0)]
    while path:
        row, column = path[-1]
        around = (row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)
        inside = [(r, c) for r, c in around if 0 <= r < SIDE and 0 <= c < SIDE]
        if fresh := [(r, c) for r, c in inside if cells[r * SIDE + c] == "#"]:
            r, c = chance.choice(fresh)
            cells[r * SIDE + c] = cells[(row + r) // 2 * SIDE + (column + c) // 2] = "."
            path.append((r, c))
        else:
            path.pop()
    return cells


# The kinds of the Rust benchmark: the share of walls, how many keys and doors of each letter are
# scattered, and the row of doors before the exit.
KINDS = {
    "open": (0.1, 1, 0, "ABCDEF"),
    "dense": (0.12, 10, 70, ""),
    "corridors": (None, 1, 1, ""),
    "unsolvable": (0.1, 1, 0, "ABCDE#"),
}


def contest_level(chance: random.Random, kind: str) -> str:
    walls, keys, doors, row = KINDS[kind]
    cells = chance.choices("#.", [walls, 1 - walls], k=SIDE**2) if walls else corridors(chance)
    if row:
        cells[-7:], cells[-7 - SIDE : -SIDE] = row + "1", "#" * 7
    glyphs = ("0" if row else "01") + "abcdef" * keys + "ABCDEF" * doors
    floor = [at for at, cell in enumerate(cells) if cell == "."]
    for at, glyph in zip(chance.sample(floor, len(glyphs)), glyphs):
        cells[at] = glyph
    return "".join("".join(cells[at : at + SIDE]) + "\n" for at in range(0, SIDE**2, SIDE))


def heading(title: str, baseline: str) -> None:
    print(f"\n| {title} | moonring | {baseline} | ratio | target |")
    print("| --- | ---: | ---: | ---: | ---: |")


def seconds(work: Callable[[], object], repeats: int) -> float:
    return timeit.Timer(work, timer=time.process_time).timeit(repeats) / repeats


def race(name: str, target: str, ours: Callable[[], object], other: Callable[[], object]) -> None:
    # These first calls also leave any compiling out of the figures.
    assert ours() == other(), name
    rounds = [(seconds(ours, 10), seconds(other, 1)) for _ in range(3)]
    mine, theirs = (statistics.median(side) for side in zip(*rounds))
    ratio = f"{theirs / mine:.{2 if theirs < 10 * mine else 0}f}"
    print(f"| {name} | {mine * 1e3:.2f} ms | {theirs * 1e3:.0f} ms | {ratio} | {target} |")


def contest() -> None:
    heading("1194, 10 levels of 50x50 of each kind", "textbook, Python")
    chance = random.Random(1194)
    levels = {kind: [contest_level(chance, kind) for _ in range(10)] for kind in KINDS}
    levels["mix"] = [text for texts in levels.values() for text in texts]
    for kind, texts in levels.items():
        race(
            f"1194 {kind}",
            "300" if kind == "mix" else "",
            lambda texts=texts: [maze.solve(text, jobs=1).steps for text in texts],
            lambda texts=texts: [textbook(text) for text in texts],
        )


def rank() -> None:
    import galois
    import ldpc.mod2

    heading("rank of 2048 x 2048 uint8, conversion included", "other")
    matrix = np.random.default_rng(2048).integers(0, 2, (2048, 2048), np.uint8)
    peers = {
        "galois": lambda: np.linalg.matrix_rank(galois.GF2(matrix)),
        "ldpc, dense": lambda: ldpc.mod2.rank(matrix, method="dense"),
    }
    for name, peer in peers.items():
        race(name, "10", lambda: xor.rank(matrix, jobs=1), peer)


def own_game() -> None:
    def moves(at: tuple[int, int]) -> list[tuple[int, int]]:
        a, b = at
        both = [(a - n, b - n) for n in range(1, min(a, b) + 1)]
        return [(left, b) for left in range(a)] + [(a, left) for left in range(b)] + both

    def cached(side: int) -> int:
        @functools.cache
        def grundy(at: tuple[int, int]) -> int:
            options = {grundy(left) for left in moves(at)}
            return next(value for value in itertools.count() if value not in options)

        return grundy((side, side))

    heading("Wythoff's game as a function", "functools.cache")
    for side in (30, 100, 200):
        ours = functools.partial(lambda side: game.Custom(moves).grundy((side, side)), side)
        race(f"from ({side}, {side})", "1", ours, functools.partial(cached, side))


def overhead() -> None:
    print("\n| a whole call, on a tiny input | microseconds | target |\n| --- | ---: | ---: |")
    level, array = maze.read("0.1"), np.eye(2, dtype=np.uint8)
    oracle, state = maze.Oracle(level), level.start()
    calls = {
        "maze.solve, a Level": lambda: maze.solve(level),
        "maze.solve, a text": lambda: maze.solve("0.\n.1"),
        "maze.solve, a text of one line": lambda: maze.solve("0.1"),
        "Oracle.steps_left": lambda: oracle.steps_left(state),
        "game.solve": lambda: game.solve("nim:5"),
        "game.rig": lambda: game.rig([8, 10]),
        "xor.rank, lists": lambda: xor.rank([[1, 0], [0, 1]]),
        "xor.rank, an array": lambda: xor.rank(array),
        "xor.subset": lambda: xor.subset([1, 2], 3),
    }
    for name, call in calls.items():
        print(f"| {name} | {min(seconds(call, 5000) for _ in range(5)) * 1e6:.1f} | 5 |")


if __name__ == "__main__":
    for table in (contest, rank, own_game, overhead):
        if table.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            table()
