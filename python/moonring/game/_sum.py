"""Solving and rigging sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Optional, Union

from .. import _native
from .._errors import Error, Exhausted
from .._limits import Limits
from .._record import Record
from ._own import Position

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Part = Union[str, int, Position]
_Choice = Union[_Part, tuple[_Part, _Part]]
_Winner = Union[Literal["first"], Literal["second"]]


class Reach(Limits, total=False):
    """The keywords of `Limits`, and one more.

    Attributes:
        max_heap: Compute values up to this heap if need be, and no further. By default a heap of
            up to 10**8 is computed outright, and for a larger one a period is looked for.
    """

    max_heap: Optional[int]


class Part(Record, tag="game.Part"):
    """One part of a sum.

    Attributes:
        part: The part, as `RULES:SIZE` or `at:POSITION`.
        grundy: Its value; None in misère play.
        remark: What its size means, where that is not what one would think.
    """

    part: str
    grundy: int | None = None
    remark: str | None = None


class Move(Record, tag="game.Move"):
    """A winning move. It has one of `leaves`, `edges` and `to`.

    Attributes:
        part: Which part to move in.
        grundy: The value of that part after the move; None in misère play.
        leaves: In a heap game, the sizes of the non-empty heaps left.
        edges: On a surface, how many edges of a largest drawing to draw.
        to: In a game of your own, the positions left.
        pairs: With `edges`, on a sphere or a torus of up to 100,000 points: the two points of each.
    """

    part: int
    grundy: int | None = None
    leaves: list[int] | None = None
    edges: int | None = None
    to: list[Any] | None = None
    pairs: list[tuple[int, int]] | None = None


class Solution(Record, tag="game.Solution"):
    """What `solve` found.

    Attributes:
        grundy: The value of the sum: the XOR of the parts' values. None in misère play.
        winner: "first" or "second".
        parts: Each part with its value.
        move: A winning move; None if the second player wins, or the first has no move to make.
    """

    grundy: int | None = None
    winner: _Winner
    parts: list[Part]
    move: Move | None

    @property
    def misere(self) -> bool:
        """Whether the player who makes the last move loses."""
        return self.grundy is None

    def to_svg(self) -> str:
        """Return the winning move on a sphere or a torus as an SVG image.

        Raises:
            Error: If there is no such move, or it has more than 1,000 points.
        """
        if self.move is None:
            raise Error("there is no winning move")
        return _native.drawing_svg(self.parts[self.move.part].part, self.move.edges)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except Error:
            return None


class Rigging(Record, tag="game.Rigging"):
    """What `rig` found. It is true if the rigging is possible.

    Attributes:
        possible: Whether some swaps make the chosen player win.
        swap: The choices to swap, in increasing order.
        fewest: Whether it is proved that no fewer swaps will do.
        certificate: Where the second player cannot be made to win, a mask that shares an even
            number of ones with each of `changes`, and an odd number with `grundy_before`.
        winner: The player who is meant to win.
        values: The value of each choice before any swap.
        changes: For each choice, what a swap XORs its value with.
        grundy_before: The value of the sum before any swap.
        grundy_after: Its value after the swaps.
    """

    possible: bool
    swap: list[int] | None = None
    fewest: bool = False
    certificate: int | None = None
    winner: _Winner
    values: list[int]
    changes: list[int]
    grundy_before: int
    grundy_after: int

    def _shown(self) -> tuple[str, ...]:
        return ("possible", "swap", "fewest") if self.possible else ("possible", "certificate")

    def __bool__(self) -> bool:
        return self.possible


def solve(
    *parts: _Part | Iterable[_Part], misere: bool = False, **reach: Unpack[Reach]
) -> Solution:
    """Find the value of a sum of games, its winner and a winning move.

    Args:
        *parts: The parts, such as "kayles:20" or "nim:3,5,7", or one list of them. A number is a
            Nim heap.
        misere: Whether the player who makes the last move loses.
        **reach: `max_heap`, `time_limit` and the other keywords of `Reach`.

    Raises:
        Error: If a part is malformed.
        Exhausted: If a limit runs out, or a heap is too large for a game with no known period.

    >>> solve("kayles:1000000000000", "torus:7").winner
    'first'
    >>> solve(1, 1, 1, misere=True).winner
    'second'
    """
    terms = _misere_terms(parts, reach) if misere else _terms(parts)
    solved = _native.Sum(terms, bool(misere), reach)
    fields = solved.fields()
    fields["parts"] = [Part(**part) for part in fields["parts"]]
    fields["move"] = fields["move"] and _move(fields["move"], solved, terms)
    return Solution(**fields)


def winning_moves(
    *parts: _Part | Iterable[_Part], misere: bool = False, **reach: Unpack[Reach]
) -> Iterator[Move]:
    """Return all winning moves of a sum, each found as it is asked for: there may be 10**17.

    It takes what `solve` takes. The limits are for each move.

    >>> [move.leaves for move in winning_moves("nim:3", "nim:5", "nim:7")]
    [[2], [4], [6]]
    """
    terms = _misere_terms(parts, reach) if misere else _terms(parts)
    moves = _native.Sum(terms, bool(misere), reach)

    def advance() -> dict[str, Any] | None:
        try:
            return moves.advance(reach)
        except Exhausted as error:
            if error.reason == "max-heap":
                error.args = ("with a saltus, a hexadecimal game lists moves only up to heap 10^5",)
            raise

    return (_move(fields, moves, terms) for fields in iter(advance, None))


def rig(
    *choices: _Choice | Iterable[_Choice],
    winner: _Winner = "second",
    misere: bool = False,
    **reach: Unpack[Reach],
) -> Rigging:
    """Find the fewest swaps that make a player win, or prove that none do.

    Args:
        *choices: The choices, or one list or array of them. A choice is "PART/PART" or a pair of
            parts: what is there, and what it may be swapped for. A number N is "torus:N/sphere:N",
            and a lone part cannot be swapped.
        winner: Who is to win.
        misere: Refused, since a swap then has no effect of its own.
        **reach: The keywords of `Reach`.

    Raises:
        Error: If a choice is malformed.
        Exhausted: As for `solve`.

    >>> rig(["nim:5/nim:6", "nim:6"])
    Rigging(possible=True, swap=[0], fewest=True)
    """
    if misere:
        raise Error("misère play cannot be rigged: who wins it is no XOR of values")
    fields = _native.rig(_terms(choices), winner, reach)
    if fields.get("certificate"):
        fields["certificate"] = int(fields["certificate"], 16)
    return Rigging(**fields)


def _terms(given: tuple[Any, ...]) -> Sequence[Any]:
    if len(given) != 1 or isinstance(given[0], (str, bytes)) or not hasattr(given[0], "__iter__"):
        return given
    return list(given[0])


def _misere_terms(given: tuple[Any, ...], reach: Reach) -> Sequence[Any]:
    limits: Any = {name: value for name, value in reach.items() if name != "max_heap"}
    return [it._misere(limits) if isinstance(it, Position) else it for it in _terms(given)]


def _move(fields: dict[str, Any], solved: _native.Sum, terms: Sequence[Any]) -> Move:
    """Make a move, with the user's own objects for the positions that it leaves."""
    if "index" in fields:
        position = terms[solved.term(fields["part"])]
        fields["to"] = list(position._moves[fields.pop("index")])
    return Move(**fields)
