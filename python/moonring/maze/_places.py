"""Where things are in a level, and changes to them."""

from __future__ import annotations

from typing import Union

from .. import _native
from .._record import Record

Place = Union[tuple[int, int], str]


class Placed(Record, tag="maze.Placed"):
    """A key or a door.

    Attributes:
        name: Its kind, or the kinds that a door needs, joined by "+".
        at: A `(row, column)`, which for a door is its first cell. On a graph, the name of a key's
            room, or the names of a door's two rooms.
    """

    name: str
    at: Place | tuple[str, str]


class Edit(Record, tag="maze.Edit"):
    """One change to a level, which `Level.with_edit` makes.

    Attributes:
        edit: "add-key", "remove-door", "two-way", "remove-wall", "remove-switch",
            "remove-condition", "repeatable" or "add-reset".
        name: The key's kind, the door's kinds, the switch's flag or the condition's text.
        at: A place, or for a passage of a graph its two rooms.
    """

    _notes = ("text",)

    edit: str
    name: str | None = None
    at: Place | tuple[str, str]

    @property
    def text(self) -> str:
        """All of that in words."""
        return _native.edit_text(self)

    def __str__(self) -> str:
        return self.text
