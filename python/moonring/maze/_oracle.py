"""The oracle, which knows the way from any state."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any

from .. import _native
from .._limits import Limits
from .._stored import Stored
from ._level import Level
from ._sources import Reading, Source, read
from ._state import Move, State

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Oracle(Stored, tag="maze.Oracle"):
    """Gives the exact steps left and all the best moves, from any state of a level.

    It computes what it needs on demand, and remembers it. It takes what `solve` takes, and the
    limits are for each question. Threads may share it. Its pickle holds the level and the limits,
    but nothing that it has learnt.

    >>> oracle = Oracle("f0.F..1")
    >>> state = oracle.level.start().step("R")
    >>> oracle.steps_left(state), [move.direction for move in oracle.best_moves(state)]
    (8, ['L'])
    """

    def __init__(self, source: Source, /, **reading: Unpack[Reading]) -> None:
        self._level = read(source, **reading)
        self._limits = {key: it for key, it in reading.items() if key in Limits.__annotations__}
        self._oracle = _native.Oracle(self._level._level)
        self._lock = threading.RLock()

    @property
    def level(self) -> Level:
        """Its level."""
        return self._level

    @property
    def memory_used(self) -> int:
        """How many bytes of answers it remembers."""
        with self._lock:
            return self._oracle.memory_used()

    def steps_left(self, state: State | None = None) -> int | None:
        """Return the fewest steps from a state, by default the start; None if it is a dead end.

        Raises:
            Error: If the state is of another level.
            Exhausted: If a limit runs out. What was learnt is kept, so asking again gets further.
        """
        with self._lock:
            return self._oracle.steps_left(self._native_state(state), self._limits)

    def best_moves(self, state: State | None = None) -> list[Move]:
        """Return every move that begins a shortest walk to the goal. It raises as `steps_left`."""
        with self._lock:
            return self._oracle.best_moves(self._native_state(state), self._limits)

    def _native_state(self, state: State | None) -> _native.State:
        if state is None:
            return self._level._level.start()
        if not isinstance(state, State):
            raise TypeError(f"state must be a State, not {type(state).__name__}")
        return state._state

    def _to_data(self) -> Any:
        return self._level, {name: it for name, it in self._limits.items() if name != "progress"}

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        level, limits = data
        return cls(level, **limits)

    def __repr__(self) -> str:
        return f"Oracle({self._level!r})"
