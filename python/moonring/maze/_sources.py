"""Reading levels from whatever holds them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Optional, Union

from .. import _native
from .._errors import Error
from .._limits import Limits
from .._record import brief
from ._level import Goal, Level

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source = Union[Level, str, "os.PathLike[str]", Iterable[Any]]
_Cells = Union[tuple[int, int], Sequence[tuple[int, int]]]


class Reading(Limits, total=False):
    """The keywords that say how a level is read, besides those of `Limits`.

    Attributes:
        goal: "exit", "keys", "keys-then-exit", "every-key", "every-key-then-exit" or "win". By
            default it is the legend's or the file's, or else an exit.
        warp: Whether a walker may go back to its start from anywhere, in one step. Only this,
            `goal` and `assume` also apply to a `Level`.
        legend: What glyphs, tiles and labels mean: the path or the text of a TOML file, the
            built-in "vglc" or "generated", a dictionary shaped like the file, or one of glyphs
            alone, such as `{"*": "start", "X": "exit"}` or, for tile numbers, `{1: "wall"}`.
        level: Which level of a file to read: its name, or its position if it has none.
        world: Whether to join the levels of an LDtk project into one.
        strict: Whether to raise an `Error` for a level that has any `assumptions`.
        assume: Whether to take those as true. Otherwise a result is `unconfirmed`.
        start: A `(row, column)` to start on, or several, in place of the file's own.
        exit: A `(row, column)` that is an exit, or several, in place of the file's own.
    """

    goal: Optional[Goal]
    legend: Union[str, os.PathLike[str], Mapping[Any, Any], None]
    level: Union[str, int, None]
    warp: bool
    world: bool
    strict: bool
    assume: bool
    start: Optional[_Cells]
    exit: Optional[_Cells]


def read(source: Source, /, **reading: Unpack[Reading]) -> Level:
    """Return the one level in a text, a file or an array.

    >>> read(["#####", "#*.X#"], legend={"*": "start", "X": "exit"})
    <Level 2 x 5 grid, goal 'exit'>
    """
    return Level(_native.read_level(native_source(source), reading))


def read_all(source: Source, /, **reading: Unpack[Reading]) -> list[Level]:
    """Return all the levels in a text or a file."""
    return [Level(level) for level in _native.read_levels(native_source(source), reading)]


def legend(source: Source, /, **limits: Unpack[Limits]) -> str:
    """Return a legend to start from, as TOML: all that a level holds, with a guess at each role."""
    return _native.starter_legend(native_source(source), limits)


def native_source(source: Source) -> object:
    """Return a level, a path, a str or a list of rows, as the compiled module takes them."""
    if isinstance(source, str):
        return source
    if isinstance(source, Level):
        return source._level
    if isinstance(source, os.PathLike):
        return source
    if isinstance(source, (bytes, bytearray, Mapping, set)) or not isinstance(source, Iterable):
        kind = type(source).__name__
        raise TypeError(f"a level must be a Level, a str, a path or rows of glyphs, not {kind}")
    rows = source.tolist() if hasattr(source, "tolist") else source
    if not isinstance(rows, Iterable) or isinstance(rows, (str, bytes)):
        raise Error("an array of a level must have rows")
    rows = [row if isinstance(row, (str, bytes)) else _cells(row) for row in rows]
    if _are_tile_numbers(rows):
        return "[" + ",\n".join(str([int(cell) for cell in row]) for row in rows) + "]\n"
    texts = [_row(row, index) for index, row in enumerate(rows)]
    could_be_names = all(isinstance(row, str) and not row.endswith("\n") for row in rows)
    return texts if could_be_names else "\n".join(texts) + "\n"


def _cells(row: Any) -> Any:
    return list(row) if isinstance(row, Iterable) else row


def _is_number(cell: Any) -> bool:
    return hasattr(cell, "__index__") and not hasattr(cell, "__len__")


def _are_tile_numbers(rows: list[Any]) -> bool:
    """Return whether all cells are whole numbers, and some too small to be codes of glyphs."""
    if not all(isinstance(row, list) and all(map(_is_number, row)) for row in rows):
        return False
    numbers = [int(cell) for row in rows for cell in row]
    return bool(numbers) and -(2**53) < min(numbers) < ord(" ") and max(numbers) < 2**53


def _row(row: Any, index: int) -> str:
    if isinstance(row, bytes):
        row = row.decode("latin-1")
    if isinstance(row, str):
        text = row.rstrip("\r\n")
    elif isinstance(row, Iterable):
        text = "".join([_glyph(cell, (index, column)) for column, cell in enumerate(row)])
    else:
        raise Error(f"row {index} is {brief(row)}, not a string or a sequence of glyphs")
    if "\n" in text or "\r" in text:
        raise Error(f"row {index} holds a line break; for several levels use solve_many")
    return text


def _glyph(cell: Any, at: tuple[int, int]) -> str:
    if isinstance(cell, (str, bytes)) and len(cell) == 1:
        return cell if isinstance(cell, str) else cell.decode("latin-1")
    if not _is_number(cell):
        raise Error(f"the cell at {at} is {brief(cell)}, not one character or its code")
    if not ord(" ") <= cell <= 0x10FFFF:
        raise Error(f"the cell at {at} is not the code of a glyph")
    return chr(cell)
