"""Placing the items of a pool, so that every seed passes its audit."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from .. import _native
from .._errors import Error
from .._record import Record
from ._level import Level, Route
from ._places import Place
from ._pool import PlacedItem, PoolSource, native_pool
from ._questions import Accept, Flaw, native_accept, native_flaws
from ._results import Answer
from ._sources import Reading, Source, native_source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Trap(Record, tag="maze.Trap"):
    """A walk whose last step loses. `warp=True`, `accept=` or `allow="soft-lock"` may get past it.

    Attributes:
        steps: How many steps it has.
        route: The text of the walk.
        from_: Where the walker stands before the last step. `to_dict` calls it "from".
        to: Where that step leads.
        placement: One in which the walk loses.
    """

    steps: int
    route: str
    from_: Place
    to: Place
    placement: list[PlacedItem]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as the command's JSON has them."""
        return {name.rstrip("_"): value for name, value in super().to_dict().items()}

    def _shown(self) -> tuple[str, ...]:
        return "steps", "from_", "to"


class Fill(Answer, tag="maze.Fill"):
    """One seed, or why there is none. It is true if it has `passed`.

    Attributes:
        seed: The number that it was made from.
        status: "filled", "impossible" (which is proved), or "unknown" if a limit ran out.
        attempts: How many placements were audited.
        placement: Where each item lies.
        steps: The steps of `route`.
        playthrough: With `spoiler`, the items that the route needs, in spheres.
        required_locations: With `spoiler`, those without whose item the seed cannot be won.
        barren_regions: With `spoiler`, those without all of whose items it can be won.
        cause: Why there is no seed: "locations", "rule", "unwinnable", "trap" or "placements";
            or "limit" if nothing is proved.
        message: The same in a sentence.
        trap: The trap that no placement cures, or else the commonest.
        reason: Which limit ran out, "time" or "memory", if any did.
    """

    _fields: ClassVar[tuple[str, ...]] = ("unconfirmed", "seed", "status", "route", "level")

    seed: int
    status: Literal["filled", "impossible", "unknown"]
    attempts: int = 0
    placement: list[PlacedItem] | None = None
    steps: int | None = None
    playthrough: list[list[PlacedItem]] | None = None
    required_locations: list[Place] | None = None
    barren_regions: list[str] | None = None
    cause: str | None = None
    message: str | None = None
    trap: Trap | None = None
    reason: str | None = None
    _route: str | None = None

    @cached_property
    def level(self) -> Level | None:
        """The filled level."""
        level = self._report.level() if self._report and self.placement is not None else None
        return level and Level(level)

    @cached_property
    def route(self) -> Route | None:
        """A walk that wins the filled level. It need not be a shortest one."""
        if self._route is None or self.level is None or self.steps is None:
            return None
        return Route._found(self.level, self.steps, self._route)

    @property
    def passed(self) -> bool:
        """Whether all that was asked for is there and proved, and rests on no open assumption."""
        return self.status == "filled" and self.reason is None and not self.unconfirmed

    def to_text(self) -> str:
        """Return what the command prints for people: the placement and the spoiler."""
        if self._report is None:
            raise Error("a pickle holds no text; fill the same seed again")
        return self._report.text()

    def __bool__(self) -> bool:
        return self.passed

    def _shown(self) -> tuple[str, ...]:
        shown = "seed", "status", "placement", "message", "reason"
        known = (name for name in shown if getattr(self, name) is not None)
        return (*("unconfirmed",) * self.unconfirmed, *known)


class Seeds(Record, tag="maze.Seeds"):
    """What `fill_many` made. It reads as the list of its `fills`.

    Attributes:
        fills: A `Fill` for each seed, in order.
        attempts: How many placements were audited for them.
        nearly_fixed: For each item that is nearly always in one place or a few: its name, those
            places, and in how many seeds it is there.
        summary: The same in words, as the command prints them.
    """

    fills: list[Fill]
    attempts: int
    nearly_fixed: list[tuple[str, list[Place], int]]
    summary: str

    def __iter__(self) -> Iterator[Fill]:
        return iter(self.fills)

    def __len__(self) -> int:
        return len(self.fills)

    def __getitem__(self, index: int) -> Fill:
        return self.fills[index]

    def _shown(self) -> tuple[str, ...]:
        return ("summary",)


def fill(
    source: Source,
    /,
    pool: PoolSource | None = None,
    *,
    seed: int | None = None,
    allow: Flaw | Iterable[Flaw] = (),
    accept: Accept = None,
    spoiler: bool = False,
    **reading: Unpack[Reading],
) -> Fill:
    """Place the items of a pool so that the level passes a quick audit, or prove that nothing does.

    Args:
        source: As for `solve`.
        pool: A `Pool`, or what makes one. By default the level's own keys are shuffled among
            their places and its slots.
        seed: A whole number below 2**64; by default a random one. With the inputs it decides
            the result.
        allow: As for `audit`. Only the pool's items count as unreachable keys.
        accept: As for `audit`.
        spoiler: Whether to add a playthrough, the required locations and the barren regions.
        **reading: As for `solve`.

    Raises:
        Error: If the level or the pool is malformed, or they do not fit each other.

    >>> fill(["b0.B.a.A.1", "##########"], seed=1).status
    'filled'
    >>> fill(["0.A.a.1", "#######"]).status
    'impossible'
    """
    return fill_many(
        source, pool, count=1, seed=seed, allow=allow, accept=accept, spoiler=spoiler, **reading
    )[0]


def fill_many(
    source: Source,
    /,
    pool: PoolSource | None = None,
    *,
    count: int,
    seed: int | None = None,
    allow: Flaw | Iterable[Flaw] = (),
    accept: Accept = None,
    spoiler: bool = False,
    **reading: Unpack[Reading],
) -> Seeds:
    """Make `count` seeds from `seed` on, on all cores, and say how much they vary.

    Each is what `fill` gives for its number, and the time limit is for each. If the first is
    impossible or unknown, it is the only one.

    >>> seeds = fill_many(["ab0.A.c.B.C.1", "#############"], count=100, seed=0)
    >>> len({tuple(it.placement) for it in seeds})
    4
    """
    first = int.from_bytes(os.urandom(4), "little") if seed is None else seed
    request = {
        "seed": first,
        "count": count,
        "allow": native_flaws(allow),
        "accept": native_accept(accept),
        "spoiler": spoiler,
    }
    given = None if pool is None else native_pool(pool)
    seeds, variety = _native.fill_seeds(native_source(source), given, request, reading)
    return Seeds(fills=[Fill(**fields) for fields in seeds], **variety)
