"""One game by itself: its values, its period and its drawing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from .. import _native
from .._errors import Error
from .._limits import Limits
from .._record import Record
from ._own import Custom
from ._sum import Reach

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Period(Record, tag="game.Period"):
    """The least numbers with G(n + `period`) = G(n) + `saltus` for all n >= `preperiod`."""

    preperiod: int
    period: int
    saltus: int = 0

    def _shown(self) -> tuple[str, ...]:
        return self._fields if self.saltus else ("preperiod", "period")


class Values(Record, tag="game.Values"):
    """What `values` found. It iterates, is indexed and sliced by size, and plots itself.

    Attributes:
        rules: The game.
        first: The size of the first value: 0, or 2 points on a surface.
        values: The values from that size on.
        preperiod: Where they start to repeat, if they are enough to prove it.
        period: How far apart they then repeat.
        saltus: How much they grow in each period.
        custom: Whether the game is your own, and `rules` only its name.
    """

    rules: str
    first: int
    values: list[int]
    preperiod: int | None
    period: int | None
    saltus: int = 0
    custom: bool = False
    _values: _native.Values | None = None

    def _compiled(self) -> _native.Values:
        if self._values is not None:
            return self._values
        if self.custom:
            return _native.Values.from_list(self.rules, self.values)
        return _native.Values(self.rules, self.first + len(self) - 1, {})

    def _shown(self) -> tuple[str, ...]:
        return tuple(it for it in super()._shown() if getattr(self, it) or it in self._fields[:5])

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, with `first` also as "from", which the command's JSON calls it."""
        return {**super().to_dict(), "from": self.first}

    def to_text(self) -> str:
        """Return a table, with ten values to a row."""
        return self._compiled().to_text()

    def to_svg(self) -> str:
        """Return a plot as an SVG image."""
        return self._compiled().to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @overload
    def __getitem__(self, size: int) -> int: ...
    @overload
    def __getitem__(self, size: slice) -> list[int]: ...
    def __getitem__(self, size: int | slice) -> int | list[int]:
        if isinstance(size, slice):
            sizes = range(self.first + len(self))[size]
            return [self.values[it - self.first] for it in sizes if it >= self.first]
        if not self.first <= size < self.first + len(self):
            raise IndexError(f"the sizes are from {self.first} to {self.first + len(self) - 1}")
        return self.values[size - self.first]

    def __iter__(self) -> Iterator[int]:
        return iter(self.values)

    def __reversed__(self) -> Iterator[int]:
        return reversed(self.values)

    def __len__(self) -> int:
        return len(self.values)


class Drawing(Record, tag="game.Drawing"):
    """As many edges as some points can carry with no crossing. It draws itself.

    Attributes:
        part: The surface and its points.
        edges: How many edges there are: the Grundy value of the part.
        faces: How many faces the rotation traces.
        rotation: Each point's neighbours in cyclic order.
    """

    part: str
    edges: int
    faces: int
    rotation: list[list[int]]

    def to_svg(self) -> str:
        """Return an SVG image, or raise `Error` if there are more than 1,000 points."""
        return _native.drawing_svg(self.part, None)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except Error:
            return None


def period(rules: str, **reach: Unpack[Reach]) -> Period | None:
    """Prove the period of a game's values. Nim and the surfaces have none, and give None.

    Raises:
        Exhausted: If no period is found up to `max_heap`, or a limit runs out.

    >>> period("kayles")
    Period(preperiod=71, period=12)
    >>> period("0.3F")
    Period(preperiod=0, period=6, saltus=3)
    """
    found: Period | None = _native.period(rules, reach)
    return found


def values(
    rules: str | Custom | Callable[[int], Iterable[Any]], up_to: int, **limits: Unpack[Limits]
) -> Values:
    """Find the values of a game for every size up to `up_to`, inclusive.

    The game may be your own: a `Custom`, or its function, whose positions include these sizes.

    Raises:
        Exhausted: If a limit runs out. The list counts against the memory.

    >>> list(values("kayles", 6))
    [0, 1, 2, 3, 1, 4, 3]
    >>> values(lambda heap: range(heap // 2), 9)[6:9]
    [2, 2, 2]
    """
    own = Custom(rules) if callable(rules) else rules
    if isinstance(own, Custom):
        native = own._values(up_to, limits)
    else:
        native = _native.Values(own, up_to, limits)
    name, first, proved = native.summary()
    repeat = {"preperiod": None, "period": None} if proved is None else proved.to_dict()
    return Values(
        rules=name,
        first=first,
        values=native.to_list(),
        custom=isinstance(own, Custom),
        _values=native,
        **repeat,
    )


def draw(part: str) -> Drawing:
    """Make a largest drawing on "sphere:N" or "torus:N", for up to 100,000 points.

    >>> draw("torus:7").edges
    21
    """
    drawing: Drawing = _native.draw(part)
    return drawing
