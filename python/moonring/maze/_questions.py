"""What can be asked of a level."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Union

from .._native import Question
from ._level import Level
from ._places import Place
from ._results import Audit, Fixes, Impasse, KeyLogic, SoftLock, Solution, Verdict
from ._sources import Reading, Source, native_source

if TYPE_CHECKING:
    from typing_extensions import Unpack

Accept = Union[Iterable[Union[SoftLock, tuple[Place, Place]]], str, "os.PathLike[str]", None]
Flaw = Union[Literal["soft-lock"], Literal["unreachable-keys"]]


def solve(source: Source, /, *, quick: bool = False, **reading: Unpack[Reading]) -> Solution:
    """Find a shortest route, or prove that there is none.

    Args:
        source: A `Level`, the text of one, a path, or rows of glyphs.
        quick: Whether any route will do. That is far quicker to find in a large game.
        **reading: `goal`, `legend`, `time_limit` and the other keywords of `Reading`.

    Raises:
        Error: If the level is malformed, or the source holds several.

    >>> solve(["0.a", ".#A", ".#1"])
    Solution(status='solved', steps=4, route='RRDD')
    """
    given = source if type(source) is str else native_source(source)
    return Solution(**Question.solve(quick).ask(given, reading))


def audit(
    source: Source,
    /,
    *,
    quick: bool = False,
    all_soft_locks: bool = False,
    accept: Accept = None,
    allow: Flaw | Iterable[Flaw] = (),
    **reading: Unpack[Reading],
) -> Audit:
    """Solve a level, and find its soft-lock, its unreachable keys and what it requires.

    Args:
        source: As for `solve`.
        quick: Whether only to decide if the level can be won and lost. Its walks then need not
            be shortest, and what it requires is left out.
        all_soft_locks: Whether to list every step that can lose the level.
        accept: Fatal steps with which the level still passes: `fatal_steps` of an earlier audit,
            pairs of places, or the path of what `maze audit --all-soft-locks --json` printed. Of
            that, only the list of this level counts.
        allow: The flaws with which it still passes: "soft-lock", "unreachable-keys" or both.
        **reading: As for `solve`.

    >>> audit("1.0>..", legend={">": "one-way right"}).soft_lock
    SoftLock(steps=1, route='R')
    """
    question = Question.audit(quick, all_soft_locks, native_accept(accept), native_flaws(allow))
    return Audit._of_report(question.ask(native_source(source), reading))


def solve_many(
    sources: Iterable[Source] | Source, /, *, quick: bool = False, **reading: Unpack[Reading]
) -> list[Solution]:
    """Solve many levels on all cores, and return their solutions in order.

    A text or a file with several levels gives a solution for each. A level that cannot be read
    has the status "error", and the rest still run. The time limit is for each level.

    >>> [solution.status for solution in solve_many(["0.1", "0#1", "0?1"])]
    ['solved', 'unsolvable', 'error']
    """
    reports = Question.solve(quick).ask_many(_native_sources(sources), reading)
    return [Solution(**fields) for fields in reports]


def audit_many(
    sources: Iterable[Source] | Source,
    /,
    *,
    quick: bool = False,
    all_soft_locks: bool = False,
    allow: Flaw | Iterable[Flaw] = (),
    **reading: Unpack[Reading],
) -> list[Audit]:
    """Audit many levels, as `solve_many` solves them."""
    question = Question.audit(quick, all_soft_locks, None, native_flaws(allow))
    return [*map(Audit._of_report, question.ask_many(_native_sources(sources), reading))]


def verify(source: Source, /, route: str, **reading: Unpack[Reading]) -> Verdict:
    """Check that a route is legal, and ends just as it reaches the goal.

    Raises:
        Error: If the level or the route cannot be read.

    >>> verdict = verify("f0.F..1", "RR")
    >>> verdict.valid, verdict.step
    (False, 1)
    """
    return Verdict(**Question.verify(route).ask(native_source(source), reading))


def impasse(source: Source, /, **reading: Unpack[Reading]) -> Impasse | None:
    """Say why a level is unsolvable, or return None if it can be finished.

    Raises:
        Exhausted: If a limit runs out.

    >>> impasse("0.A.1").shut_doors[0].wants
    [Want(name='a', needed=1, within_reach=0, in_level=0)]
    """
    fields = Question.impasse().ask(native_source(source), reading)
    return Impasse(**fields) if "places_reached" in fields else None


def fix(
    source: Source, /, *, edits: str | Iterable[str] | None = None, **reading: Unpack[Reading]
) -> Fixes:
    """Find the fewest edits after which a level is solvable and has no soft-lock.

    Args:
        source: As for `solve`.
        edits: The kinds of `Edit` to try, such as "add-key,two-way" or a list. By default all.
        **reading: As for `solve`.

    Raises:
        Exhausted: If a limit runs out before any fix is found.

    >>> print(fix("1.0>..", legend={">": "one-way right"}).fixes[0][0])
    make the one-way cell at row 1, column 4 floor
    """
    kinds = edits.split(",") if isinstance(edits, str) else edits
    return Fixes(**Question.fix(kinds).ask(native_source(source), reading))


def key_logic(source: Source, /, key: str, **reading: Unpack[Reading]) -> KeyLogic:
    """Say how many keys of a kind make each place sure, in whatever order they are spent.

    The places are the rooms of a graph, or the keys and exits of a grid. None is for a place that
    no number of keys makes sure.

    >>> key_logic(".+0$+1", "small", legend="generated")
    {(0, 3): 0, (0, 5): 2}
    """
    fields = Question.key_logic(key).ask(native_source(source), reading)
    places = {place.at: place.keys for place in fields["places"]}
    return KeyLogic._from_data((places, "unconfirmed" in fields))


def native_accept(accept: Accept) -> object:
    """Return None, a path or pairs of places, as the compiled module takes them."""
    if isinstance(accept, (str, os.PathLike, type(None))):
        return accept
    return [(it.from_, it.to) if isinstance(it, SoftLock) else it for it in accept]


def native_flaws(allow: Flaw | Iterable[Flaw]) -> Iterable[str]:
    """Return one flaw or several as a list."""
    return [allow] if isinstance(allow, str) else allow


def _native_sources(sources: Iterable[Source] | Source) -> Iterable[object]:
    is_one = isinstance(sources, (str, os.PathLike, Level))
    return map(native_source, [sources] if is_one else sources)  # type: ignore[arg-type]
