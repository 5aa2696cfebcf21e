"""How to mend a level, and how many keys make its places sure."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from .. import _native
from .._record import Record
from ._places import Place
from ._sources import Reading, Source, limits_of, read

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Edit(Record, tag="maze.Edit"):
    """One change to a level, which `Level.with_edit` makes.

    Attributes:
        edit: "add-key", "remove-door" or "two-way".
        name: The kind of the key, or the kinds that the door needs.
        at: A place, or for a passage of a graph its two rooms.
        text: All of that in words.
    """

    edit: Literal["add-key", "remove-door", "two-way"]
    name: str | None
    at: Place | tuple[str, str]
    text: str

    def __str__(self) -> str:
        return self.text


class Fixes(Record, tag="maze.Fixes"):
    """What `fix` found.

    Attributes:
        needed: False if the level is solvable and has no soft-lock as it is.
        fixes: Up to ten alternatives, each with the fewest edits, the least change first. There
            are none if none is needed, or if three edits are too few.
    """

    needed: bool
    fixes: list[list[Edit]]


def fix(source: Source, /, **reading: Unpack[Reading]) -> Fixes:
    """Find the fewest edits after which a level is solvable and has no soft-lock.

    Raises:
        Exhausted: If a limit runs out before any fix is found.

    >>> print(fix("1.0>..", legend={">": "one-way right"}).fixes[0][0])
    make the one-way cell at row 1, column 4 floor
    """
    needed, fixes = _native.fix(read(source, **reading)._level, limits_of(reading))
    return Fixes(needed=needed, fixes=[[*map(Edit._of, edits)] for edits in fixes])


def key_logic(source: Source, /, key: str, **reading: Unpack[Reading]) -> dict[Place, int | None]:
    """Say how many keys of a kind make each place sure, in whatever order they are spent.

    The places are the rooms of a graph, or the keys and exits of a grid. None is for a place that
    no number of keys makes sure.

    >>> key_logic(".+0$+1", "small", legend="generated")
    {(0, 3): 0, (0, 5): 2}
    """
    return dict(_native.key_logic(read(source, **reading)._level, key, limits_of(reading)))
