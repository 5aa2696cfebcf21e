"""Walking a level step by step."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from .. import _native
from .._errors import Error
from .._record import Record
from ._places import Place

if TYPE_CHECKING:
    from typing_extensions import Self


class Move(Record, tag="maze.Move"):
    """One legal step from a state.

    Attributes:
        walker: Who moves.
        direction: "U", "D", "L" or "R" on a grid; None on a graph, and for the warp.
        to: Where the walker then stands.
        index: Its place among the moves of its state, which tells parallel passages apart.
        is_warp: Whether it is the warp to the walker's start.
    """

    walker: int
    direction: str | None
    to: Place
    index: int
    is_warp: bool = False

    def _shown(self) -> tuple[str, ...]:
        return tuple(name for name in super()._shown() if name != "is_warp" or self.is_warp)


class State:
    """A moment of a walk: the walkers and blocks, the keys and doors used, and the flags.

    It comes from `Level.start` or `Level.state_at`, never changes, and is hashable.
    """

    __slots__ = ("_state",)

    def __init__(self, _state: _native.State) -> None:
        if type(_state) is not _native.State:
            raise TypeError("a State comes from Level.start")
        self._state = _state

    @property
    def finished(self) -> bool:
        """Whether the goal is met."""
        return self._state.finished()

    @property
    def places(self) -> list[Place]:
        """Where each walker stands: a `(row, column)`, or the name of a room."""
        return self._state.places()

    @property
    def blocks(self) -> list[tuple[int, int]]:
        """The cells of the blocks, in reading order."""
        return self._state.blocks()

    @property
    def held(self) -> dict[str, int]:
        """How many keys of each kind are in hand."""
        return dict(self._state.held())

    @property
    def flags_on(self) -> list[str]:
        """The names of the flags that are on."""
        return self._state.flags_on()

    def moves(self) -> list[Move]:
        """Return the legal moves. There are none once the goal is met."""
        return self._state.moves()

    def step(self, move: Move | str, walker: int = 0) -> State:
        """Return the state after one step.

        Args:
            move: One of `moves`, or a direction on a grid, or the name of a room on a graph.
                The warp is "W" on a grid, and the name of the start on a graph.
            walker: Who moves, where `move` is a str.

        Raises:
            Error: If the step is not legal, or parallel passages to the room differ in their cost.
        """
        if isinstance(move, Move):
            if move not in self.moves():
                raise Error(f"{move} is not one of the moves of this state")
            return State(self._state.take(move.index))
        if not isinstance(self.places[0], str):
            return State(self._state.go(walker, move))
        ways = [way for way in self.moves() if (way.walker, way.to) == (walker, move)]
        states = {self._state.take(way.index) for way in ways}
        if not states:
            raise Error(f"no open passage leads walker {walker!r} to {move!r}")
        if len(states) > 1:
            raise Error(f"several passages lead to {move!r}; choose one of the state's moves()")
        return State(states.pop())

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a State does not pickle; keep its level and the moves that led to it")

    def __repr__(self) -> str:
        held = f", holding {self.held}" if self.held else ""
        flags = f", {self.flags_on} on" if self.flags_on else ""
        finished = ", finished" if self.finished else ""
        return f"<State at {', '.join(map(repr, self.places))}{held}{flags}{finished}>"
