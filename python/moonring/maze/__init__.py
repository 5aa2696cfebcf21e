"""Mazes with keys and doors: the shortest way out, and whether the player can get stuck.

    >>> from moonring import maze
    >>> solution = maze.solve("f0.F..1")
    >>> solution.status, solution.steps, solution.route
    ('solved', 7, 'LRRRRRR')
    >>> maze.audit("f0.F..1").required_keys
    ['f']

Wherever a level is wanted, any of these will do:

- A `Level`.
- A path. Any `os.PathLike` is one. So is a `str` of one line that looks like a name, such as
  "level01" or "maps/a.tmx".
- Any other `str`: the text of a level, in any of the formats. One with a line break always is.
- A list of rows, or a 2-D array. Each cell is a glyph, as a character or as its code, `ord("#")`.

The keywords of `Reading` say how it is read. A result that rests on one of the reader's guesses
is `unconfirmed`.
"""

from ._build import Door, Generated, GraphBuilder, GridBuilder, generate
from ._fill import Fill, Seeds, Trap, fill, fill_many
from ._level import Event, Level, Route
from ._oracle import Oracle
from ._places import Edit, Placed
from ._pool import PlacedItem, Pool, Reach
from ._questions import audit, audit_many, fix, impasse, key_logic, solve, solve_many, verify
from ._results import (
    Audit,
    Fixes,
    Impasse,
    KeyLogic,
    Lost,
    ShutDoor,
    SoftLock,
    Solution,
    UnmetCondition,
    Verdict,
    Want,
)
from ._sources import Reading, legend, read, read_all
from ._state import Move, State

__all__ = [
    "Audit",
    "Door",
    "Edit",
    "Event",
    "Fill",
    "Fixes",
    "Generated",
    "GraphBuilder",
    "GridBuilder",
    "Impasse",
    "KeyLogic",
    "Level",
    "Lost",
    "Move",
    "Oracle",
    "Placed",
    "PlacedItem",
    "Pool",
    "Reach",
    "Reading",
    "Route",
    "Seeds",
    "ShutDoor",
    "SoftLock",
    "Solution",
    "State",
    "Trap",
    "UnmetCondition",
    "Verdict",
    "Want",
    "audit",
    "audit_many",
    "fill",
    "fill_many",
    "fix",
    "generate",
    "impasse",
    "key_logic",
    "legend",
    "read",
    "read_all",
    "solve",
    "solve_many",
    "verify",
]
