"""Making levels: cell by cell, room by room, or from a seed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import Error
from .._limits import Limits
from ._level import Goal, Level, Needs, counts

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class _Builder:
    """Notes each call, for the compiled module to make them all at the end."""

    def __init__(self) -> None:
        self._calls: list[tuple[str, tuple[object, ...]]] = []

    def _note(self, method: str, *arguments: object) -> Self:
        self._calls.append((method, arguments))
        return self

    def spent(self, kind: str) -> Self:
        """Make doors use up the keys of a kind."""
        return self._note("spent", kind)

    def goal(self, goal: Goal) -> Self:
        """Say what ends a walk; otherwise an exit does."""
        return self._note("goal", goal)

    def flag(self, name: str, is_on: bool = False) -> Self:
        """Declare a flag, on or off at first. One that only a switch names is off."""
        return self._note("flag", name, is_on)

    def condition(self, name: str, condition: str) -> Self:
        """Give a condition a name, which other conditions may use."""
        return self._note("condition", name, condition)

    def group(self, name: str, kinds: Iterable[str]) -> Self:
        """Name a sum of kinds of key, so that "3 medal" is a condition."""
        if isinstance(kinds, str):
            raise TypeError(f"a group is a list of kinds, not the one text {kinds!r}")
        return self._note("group", name, list(kinds))

    def win(self, condition: str) -> Self:
        """Say what the goal "win" asks for. That is then the goal, unless another is given."""
        return self._note("win", condition)

    def warp(self) -> Self:
        """Let each walker go back to its start from anywhere, in one step."""
        return self._note("warp")


class GridBuilder(_Builder):
    """Builds a level on a grid, which is all floor at first. `build` reports any mistakes.

    >>> GridBuilder(1, 4).start(0, 0).key(0, 1, "red").door(0, 2, "red").exit(0, 3).build()
    <Level 1 x 4 grid, keys ['red'], goal 'exit'>
    """

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        self._size = rows, columns

    def wall(self, row: int, column: int) -> Self:
        """Make a cell a wall, unless it holds something."""
        return self._note("wall", row, column)

    def start(self, row: int, column: int) -> Self:
        """Start a walker on a cell. Walkers are numbered in reading order."""
        return self._note("start", row, column)

    def exit(self, row: int, column: int) -> Self:
        """Make a cell an exit."""
        return self._note("exit", row, column)

    def key(self, row: int, column: int, kind: str) -> Self:
        """Lay one more key on a cell."""
        return self._note("key", row, column, kind)

    def door(self, row: int, column: int, needs: Needs) -> Self:
        """Put a door on a cell. It needs one key of a kind, or so many of each: `{"coin": 3}`.

        The count "all" is as many as the level has.
        """
        return self._note("door", row, column, counts(needs))

    def one_way(self, row: int, column: int, direction: str) -> Self:
        """Let a cell be entered and left in one direction only: "U", "D", "L" or "R"."""
        return self._note("one_way", row, column, direction)

    def portal(self, row: int, column: int, name: str) -> Self:
        """Make a cell one of the two ends of the portal of this name."""
        return self._note("portal", row, column, name)

    def when(self, row: int, column: int, condition: str) -> Self:
        """Let a cell be entered only while a condition holds, such as "hookshot or 2 bomb"."""
        return self._note("when", row, column, condition)

    def sets(self, row: int, column: int, flag: str) -> Self:
        """Make every entry into a cell turn a flag on."""
        return self._note("sets", row, column, flag)

    def clears(self, row: int, column: int, flag: str) -> Self:
        """Make every entry into a cell turn a flag off."""
        return self._note("clears", row, column, flag)

    def toggles(self, row: int, column: int, flag: str) -> Self:
        """Make every entry into a cell turn a flag on if it is off, and off if it is on."""
        return self._note("toggles", row, column, flag)

    def once(self, row: int, column: int) -> Self:
        """Make the switches of a cell act on its first entry only."""
        return self._note("once", row, column)

    def block(self, row: int, column: int) -> Self:
        """Put a block on a cell, which a walker can push."""
        return self._note("block", row, column)

    def plate(self, row: int, column: int, name: str) -> Self:
        """Make a cell a plate. In a condition, the name counts those under a block or a walker."""
        return self._note("plate", row, column, name)

    def target(self, row: int, column: int, name: str) -> Self:
        """Make a cell a `plate` that only a block presses."""
        return self._note("target", row, column, name)

    def ice(self, row: int, column: int) -> Self:
        """Make what enters a cell slide on."""
        return self._note("ice", row, column)

    def resets(self, row: int, column: int) -> Self:
        """Make every entry into a cell put all blocks back where they began."""
        return self._note("resets", row, column)

    def toll(self, row: int, column: int, needs: Needs) -> Self:
        """Make every entry into a cell spend one key of a kind, or so many of each."""
        return self._note("toll", row, column, counts(needs))

    def teleport(self, row: int, column: int, name: str) -> Self:
        """Make entering a cell put the walker on the one `landing` of this name."""
        return self._note("teleport", row, column, name)

    def landing(self, row: int, column: int, name: str) -> Self:
        """Make a cell the place to which the teleports of this name lead."""
        return self._note("landing", row, column, name)

    def build(self) -> Level:
        """Return the level, or raise `Error` for the first mistake."""
        return Level(_native.build_grid(*self._size, self._calls))

    def __repr__(self) -> str:
        return f"<GridBuilder {self._size[0]} x {self._size[1]}, after {len(self._calls)} calls>"


class Door:
    """A door from `GraphBuilder.door`, to be hung on one passage or several."""

    def __init__(self, _builder: GraphBuilder, _number: int) -> None:
        self._builder, self._number = _builder, _number

    def __repr__(self) -> str:
        return f"<Door {self._number}>"


class GraphBuilder(_Builder):
    """Builds a level as a graph. A room exists once it is named. `build` reports any mistakes.

    >>> graph = GraphBuilder().start("hall").exit("roof").key("cellar", "iron")
    >>> graph.passage("hall", "cellar").passage("hall", "roof", graph.door("iron")).build()
    <Level graph, keys ['iron'], goal 'exit'>
    """

    def __init__(self) -> None:
        super().__init__()
        self._doors = 0

    def room(self, room: str) -> Self:
        """Add a room, if it is new."""
        return self._note("room", room)

    def start(self, room: str) -> Self:
        """Start one more walker in a room."""
        return self._note("start", room)

    def exit(self, room: str) -> Self:
        """Make a room an exit."""
        return self._note("exit", room)

    def key(self, room: str, kind: str) -> Self:
        """Lay one more key in a room."""
        return self._note("key", room, kind)

    def door(self, needs: Needs) -> Door:
        """Return a new door, which needs one key of a kind, or so many of each: `{"coin": 3}`.

        Once opened it is open on every passage that it guards.
        """
        self._note("door", counts(needs))
        self._doors += 1
        return Door(self, self._doors - 1)

    def passage(self, one: str, other: str, *doors: Door) -> Self:
        """Join two rooms both ways, through all of the doors. Parallel passages are choices."""
        return self._note("passage", one, other, self._numbers(doors))

    def one_way(self, one: str, other: str, *doors: Door) -> Self:
        """Lead from one room to the other, through all of the doors."""
        return self._note("one_way", one, other, self._numbers(doors))

    def passage_when(self, one: str, other: str, condition: str, *doors: Door) -> Self:
        """Add a `passage` that is open only while a condition holds: "hookshot or 2 bomb"."""
        return self._note("passage_when", one, other, self._numbers(doors), condition)

    def one_way_when(self, one: str, other: str, condition: str, *doors: Door) -> Self:
        """Add a `one_way` passage that is open only while a condition holds."""
        return self._note("one_way_when", one, other, self._numbers(doors), condition)

    def sets(self, room: str, flag: str) -> Self:
        """Make every entry into a room turn a flag on."""
        return self._note("sets", room, flag)

    def clears(self, room: str, flag: str) -> Self:
        """Make every entry into a room turn a flag off."""
        return self._note("clears", room, flag)

    def toggles(self, room: str, flag: str) -> Self:
        """Make every entry into a room turn a flag on if it is off, and off if it is on."""
        return self._note("toggles", room, flag)

    def once(self, room: str) -> Self:
        """Make the switches of a room act on its first entry only."""
        return self._note("once", room)

    def plate(self, room: str, name: str) -> Self:
        """Put a plate in a room. In a condition, the name counts those with a walker on them."""
        return self._note("plate", room, name)

    def toll(self, needs: Needs) -> Self:
        """Make the passage that was added last spend one key of a kind, or so many of each."""
        return self._note("toll", counts(needs))

    def region(self, room: str, region: str) -> Self:
        """Put a room in a region. That only groups rooms for people."""
        return self._note("region", room, region)

    def build(self) -> Level:
        """Return the level, or raise `Error` for the first mistake."""
        return Level(_native.build_graph(self._calls))

    def _numbers(self, doors: Iterable[Door]) -> list[int]:
        for door in doors:
            if not isinstance(door, Door):
                raise TypeError(f"a door comes from GraphBuilder.door, and {door!r} does not")
            if door._builder is not self:
                raise Error("a door is from another builder")
        return [door._number for door in doors]

    def __repr__(self) -> str:
        return f"<GraphBuilder after {len(self._calls)} calls>"


class Generated(Level, tag="maze.Generated"):
    """A level from `generate`.

    Attributes:
        seed: The seed that makes it.
        steps: The fewest steps that solve it.
        text: Its rows. With spent keys or one-way cells, they are read with `legend="generated"`.
    """

    seed: int
    steps: int
    text: str

    def _to_data(self) -> Any:
        return self.to_json(), self.seed, self.steps, self.text

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        level = super()._from_data(data[0])
        level.seed, level.steps, level.text = data[1:]
        return level

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, seed {self.seed}, {self.steps} steps>"


def generate(
    rows: int,
    columns: int,
    keys: int = 0,
    *,
    loops: int = 0,
    spent_keys: int = 0,
    one_way_cells: int = 0,
    sound: bool = False,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Generated:
    """Make a solvable level in which every key matters, the same for a seed on every platform.

    Args:
        rows: How many rows it has, its walls included.
        columns: How many columns it has.
        keys: How many kinds of key it has, up to 26. The exit cannot be reached without all.
        loops: How many walls are opened, each closing a loop.
        spent_keys: How many spent keys are added, with their doors. They may allow a soft-lock.
        one_way_cells: How many one-way cells are added. They may too.
        sound: Whether to give only a level that passes the audit.
        seed: A whole number below 2**64; by default a random one.
        **limits: The keywords of `Limits`.

    Raises:
        Error: If what is asked for does not fit the size.
    """
    if seed is None:
        seed = int.from_bytes(os.urandom(4), "little")
    plan = rows, columns, keys, loops, spent_keys, one_way_cells, sound, seed
    native, text, steps = _native.generate(plan, limits)
    level = Generated(native)
    level.seed, level.steps, level.text = int(seed), steps, text
    return level
