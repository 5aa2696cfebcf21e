"""Levels and routes, which draw themselves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Union

from .. import _native
from .._record import Record
from .._stored import Stored
from ._places import Edit, Place, Placed
from ._pool import Pool, PoolSource, Reach, native_pool
from ._state import State

if TYPE_CHECKING:
    from typing_extensions import Self

Goal = Union[
    Literal["exit"],
    Literal["keys"],
    Literal["keys-then-exit"],
    Literal["every-key"],
    Literal["every-key-then-exit"],
    Literal["win"],
]
Count = Union[int, Literal["all"]]
Needs = Union[str, Mapping[str, Count]]


def counts(keys: Needs) -> list[tuple[str, Count]]:
    """Return each kind with its count. A kind alone is one key."""
    if isinstance(keys, str):
        return [(keys, 1)]
    if not isinstance(keys, Mapping):
        raise TypeError(f"keys are a kind or a dictionary of counts, not {type(keys).__name__}")
    return list(keys.items())


class Drawable:
    """Has the three pictures of the command, and shows the first in a notebook."""

    __slots__ = ()

    def _picture(self, form: str) -> str:
        raise NotImplementedError

    def to_svg(self) -> str:
        """Return an SVG image."""
        return self._picture("svg")

    def to_html(self) -> str:
        """Return a page that steps through the route, and needs no other file."""
        return self._picture("html")

    def to_text(self) -> str:
        """Return what the command prints for people."""
        return self._picture("text")

    def _repr_svg_(self) -> str | None:
        return self.to_svg()


class Level(Drawable, Stored, tag="maze.Level"):
    """A maze with its goal: a grid of cells or a graph of rooms. It never changes.

    Get one from `read`, `generate`, a `GridBuilder` or a `GraphBuilder`.
    """

    __slots__ = ("_filler", "_level")

    def __init__(self, _level: _native.Level) -> None:
        if type(_level) is not _native.Level:
            raise TypeError("a Level comes from maze.read, maze.generate or a builder")
        self._level = _level
        self._filler: tuple[Pool | None, _native.Filler] | None = None

    @property
    def name(self) -> str | None:
        """The name that its file gives it, if any."""
        return self._level.name()

    @property
    def goal(self) -> Goal:
        """What ends a walk."""
        return self._level.goal()

    @property
    def goal_assumed(self) -> bool:
        """Whether the goal is "keys" only because the level has keys and no exit."""
        return self._level.goal_assumed()

    @property
    def remarks(self) -> list[str]:
        """What its reader guessed or left unbound, a sentence each."""
        return self._level.remarks()

    @property
    def assumptions(self) -> list[str]:
        """What its reader decided without being told, and that could change an answer."""
        return self._level.assumptions()

    @property
    def has_warp(self) -> bool:
        """Whether a walker may go back to its start from anywhere, in one step."""
        return self._level.has_warp()

    def with_warp(self, has_warp: bool = True) -> Level:
        """Return the same level with or without that warp."""
        return Level(self._level.with_warp(has_warp))

    def with_edit(self, edit: Edit) -> Level:
        """Return the same level with one of the changes that `fix` suggests."""
        return Level(self._level.with_edit(edit))

    @property
    def size(self) -> tuple[int, int] | None:
        """The rows and columns of a grid; None for a graph."""
        return self._level.size()

    @property
    def walkers(self) -> int:
        """How many walkers there are."""
        return self._level.walkers()

    @property
    def key_kinds(self) -> list[str]:
        """The names of the kinds of key that lie in the level."""
        return self._level.key_kinds()

    @property
    def flags(self) -> list[str]:
        """The names of its flags."""
        return self._level.flags()

    @property
    def keys(self) -> list[Placed]:
        """Its keys, in reading order or by room."""
        return self._level.keys()

    @property
    def doors(self) -> list[Placed]:
        """Its doors. One of several cells or passages comes once."""
        return self._level.doors()

    @property
    def walls(self) -> list[tuple[int, int]]:
        """The walls of a grid, in reading order. A graph has none."""
        return self._level.walls()

    @property
    def exits(self) -> list[Place]:
        """Its exits."""
        return self._level.exits()

    def start(self) -> State:
        """Return the state in which every walk begins."""
        return State(self._level.start())

    def state_at(
        self,
        *places: Place,
        holding: Needs | None = None,
        taken: Iterable[Place] = (),
        opened: Iterable[tuple[int, int] | tuple[str, str]] = (),
        flags: Mapping[str, bool] | None = None,
        blocks: Iterable[tuple[int, int]] | None = None,
        used: Iterable[Place] = (),
        paid: Needs | None = None,
    ) -> State:
        """Return any state, whether or not a walk leads to it.

        Args:
            *places: Where each walker stands: a `(row, column)`, or the name of a room.
            holding: The kind of one key in hand, or at least so many of each: `{"a": 1, "b": 2}`.
                The level's first keys of a kind are taken for that.
            taken: The places whose keys have been picked up, where it matters which.
            opened: The doors that keys have been spent on: each a cell, or the two rooms.
            flags: Which flags are on or off: `{"red": True}`. The others are as at first.
            blocks: The cells of all the blocks. Otherwise they are where they begin.
            used: The places whose switches act once, and have acted.
            paid: The keys that have been spent on tolls.
        """
        doors = [door if all(isinstance(end, str) for end in door) else [door] for door in opened]
        if not isinstance(flags, (Mapping, type(None))):
            raise TypeError(f"flags are a dictionary of True and False, not {type(flags).__name__}")
        held = counts(holding or {})
        parts = places, held, taken, doors, (flags or {}).items(), blocks, used, counts(paid or {})
        return State(self._level.state_at(parts))

    def reach(
        self,
        holding: Needs | Iterable[str] = (),
        *,
        pool: PoolSource | None = None,
        placed: Mapping[Place, str] | None = None,
    ) -> Reach:
        """Say which places and locations are within reach with some items, in microseconds.

        The locations are empty, and all else in the level is picked up on the way. No walk gets any
        further. But the player is taken to be able to return from every errand, and a `not` that
        passes at first goes on passing, so audit what you have filled.

        Args:
            holding: Names, or a count for each: of items, or else of kinds of key or of flags.
            pool: Has the items and the locations. By default those are all the level's own keys
                and their places. The level is made ready once for the latest `Pool`, or for none.
            placed: The items that lie in some of the locations already, and are picked up.

        Raises:
            Error: If a name is unknown, or a place is no location.

        >>> from moonring import maze
        >>> maze.read(["a0.A.b.B.1", "##########"]).reach(["a"]).locations
        [(0, 0), (0, 5)]
        """
        ready = self._filler
        if ready is None or ready[0] is not pool:
            filler = _native.Filler(self._level, None if pool is None else native_pool(pool))
            if pool is None or isinstance(pool, Pool):
                self._filler = pool, filler
        else:
            filler = ready[1]
        held = counts(holding if isinstance(holding, (str, Mapping)) else Counter(holding))
        return Reach(filler.reach(held, (placed or {}).items()))

    def to_json(self) -> str:
        """Return a text that `read` and the command, of this or a later release, read back."""
        return self._level.to_json()

    def _picture(self, form: str) -> str:
        return self._level.picture(form, None)

    def _to_data(self) -> Any:
        return self.to_json()

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        return cls(_native.Level.from_json(data))

    def __eq__(self, other: object) -> bool:
        return self._level.equals(other._level) if isinstance(other, Level) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}:"
        shape = "graph" if self.size is None else f"{self.size[0]} x {self.size[1]} grid"
        walkers = f", {self.walkers} walkers" if self.walkers > 1 else ""
        kinds = f", keys {self.key_kinds}" if self.key_kinds else ""
        return f"<{type(self).__name__}{name} {shape}{walkers}{kinds}, goal {self.goal!r}>"


class Event(Record, tag="maze.Event"):
    """One line of the story of a route.

    Attributes:
        steps: How many steps have been made by then.
        walker: Who acts.
        action: "key", "door", "portal", "exit", "switch", "condition", "warp", "win", "push",
            "toll", "teleport" or "reset".
        name: The kind of the key, the kinds that the door needs joined by "+", the flag or the kind
            of the switch, or the text of the condition.
        at: Where the walker then stands.
        text: The event in words, such as "picks up key a".
        count: How many keys are picked up at once; 1 for any other action.
        is_on: Whether the flag of a switch is now on; None where no flag changes.
    """

    steps: int
    walker: int
    action: str
    name: str
    at: Place
    text: str
    count: int = 1
    is_on: bool | None = None

    def _shown(self) -> tuple[str, ...]:
        return tuple(name for name in super()._shown() if name != "count" or self.count > 1)


class Route(Drawable, Stored, str, tag="maze.Route"):
    """A legal walk from the start of a level: a `str` that knows its level, and draws itself.

    On a grid it is a string of U, D, L and R, with W for a warp, and on a graph the names of the
    rooms from the start on. With several walkers it is runs such as "0:UUL 2:RD".

    `Route(level, text)` checks a walk of your own, which need not reach the goal.

    Attributes:
        level: The level that it walks.
        steps: How many steps it takes.
    """

    level: Level
    steps: int

    def __new__(cls, level: Level, text: str) -> Self:
        """Check that a text is a legal walk."""
        if not isinstance(level, Level):
            raise TypeError(f"level must be a Level, not {type(level).__name__}")
        return cls._found(level, *level._level.route(text))

    @classmethod
    def _found(cls, level: Level, steps: int, text: str) -> Self:
        route = str.__new__(cls, text)
        route.__dict__ = {"level": level, "steps": steps}
        return route

    def story(self) -> list[Event]:
        """Return which key, which door and which switch at which step."""
        return self.level._level.story(self)

    def _picture(self, form: str) -> str:
        return self.level._level.picture(form, self)

    def _to_data(self) -> tuple[Level, int, str]:
        return self.level, self.steps, str(self)

    @classmethod
    def _from_data(cls, data: tuple[Level, int, str]) -> Self:
        return cls._found(*data)
