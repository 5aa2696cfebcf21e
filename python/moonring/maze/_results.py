"""The results. The compiled module makes each from the fields that the command prints as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Optional

from .. import _native
from .._errors import Error
from .._record import Record
from .._stored import Stored
from ._level import Drawable, Goal, Level, Route
from ._places import Edit, Place, Placed


class Answer(Record):
    """What every result has.

    Attributes:
        unconfirmed: Whether it rests on an open assumption, so that the command would exit with 3.
        assumptions: The reader's guesses that could change it, each with how to settle it.
        remarks: What was guessed or left unbound in reading the level.
        goal_assumed: Whether the goal is "keys" only because the level has keys and no exit.
        file: The path that the level was read from, if any.
        label: The name or the position of the level in a source that has several.
    """

    _notes: ClassVar[tuple[str, ...]] = "file", "label", "goal_assumed", "remarks", "assumptions"

    unconfirmed: bool = False
    goal_assumed: bool = False
    file: str | None = None
    label: str | int | None = None
    _report: _native.Report | None = None

    @cached_property
    def assumptions(self) -> list[str]:
        return []

    @cached_property
    def remarks(self) -> list[str]:
        return []

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as the command's JSON has them, where "level" is the label."""
        fields = super().to_dict()
        fields["level"] = fields.pop("label")
        return fields

    def _shown(self) -> tuple[str, ...]:
        return tuple(it for it in super()._shown() if it != "unconfirmed" or self.unconfirmed)


class Solution(Drawable, Answer, tag="maze.Solution"):
    """What `solve` found, and whether that is `unconfirmed`. It draws itself.

    Attributes:
        status: "solved", "unsolvable", or "unknown" if a limit ran out. Among many levels, one
            that cannot be read has "error".
        steps: The fewest steps. Where the status is unknown, those of the best route found, if any.
        shortest: False if there is a route that is not proved to be a shortest one.
        reason: Which limit ran out, "time" or "memory", if any did.
        error: Why the level cannot be read, if the status is "error".
        goal: What ends a walk of the level.
    """

    _notes = "goal", "goal_assumed", "remarks", "assumptions"
    _fields: ClassVar[tuple[str, ...]] = (
        *("unconfirmed", "status", "steps", "route", "level", "lower_bound"),
        *("reason", "error", "file", "label"),
    )

    status: Literal["solved", "unsolvable", "unknown", "error"]
    steps: int | None = None
    reason: str | None = None
    error: str | None = None
    goal: Goal | None = None
    shortest: bool = True
    _route: str | None = None

    # These fields are made only when they are asked for, which halves the cost of a call.

    @cached_property
    def level(self) -> Level | None:
        """The level, if it was read."""
        level = self._report and self._report.level()
        return level and Level(level)

    @cached_property
    def route(self) -> Route | None:
        """A route of `steps` steps, if there is one."""
        if self._route is None or self.level is None or self.steps is None:
            return None
        return Route._found(self.level, self.steps, self._route)

    @cached_property
    def lower_bound(self) -> int | None:
        """A number of steps that no route can beat; None if there is no route at all."""
        return self.steps if self.shortest or self.steps is None else min(self.steps, 1)

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Solution:
        if "goal" not in data and data["level"]:  # Earlier pickles leave the notes to the level.
            data = {name: getattr(data["level"], name) for name in cls._notes} | data
        return cls(**data)

    def _shown(self) -> tuple[str, ...]:
        hidden = {"level", "passed", *(("shortest",) if self.shortest else ())}
        hidden |= set() if self.status == "unknown" else {"lower_bound"}
        if not getattr(self, "fatal_steps", None):
            hidden |= {"fatal_steps", "fatal_steps_complete"}
        notes = ("goal",) * self.goal_assumed + ("remarks",) * bool(self.remarks)
        return (*(name for name in super()._shown() if name not in hidden), *notes)

    def _question(self) -> _native.Question:
        return _native.Question.solve(not self.shortest)

    def _picture(self, form: str) -> str:
        if self.level is None:
            raise Error("the level was not read, so there is nothing to draw")
        if self._report is None and self.reason is not None:
            return self.level._level.picture(form, self.route)
        # A pickle holds no picture, and the same question always gets the same answer.
        report: _native.Report = (
            self._report or self._question().ask(self.level._level, {})["_report"]
        )
        return report.picture(form)

    def _repr_svg_(self) -> str | None:
        return None if self.level is None else self.to_svg()


class Lost(Record, tag="maze.Lost"):
    """A key or an exit that is out of reach. The `name` is a key's kind, or "exit"."""

    what: Literal["key", "exit"]
    name: str
    at: Place


class SoftLock(Record, tag="maze.SoftLock"):
    """A legal walk whose last step loses the level.

    Two are equal if their walks are. One from a pickle of the first release has only the walk.

    Attributes:
        steps: How many steps it has.
        route: The walk.
        from_: Where the walker stands before the last step. `to_dict` calls it "from".
        to: Where that step leads.
        lost: The keys and the exits that are then out of reach.
        cause: Why, in a sentence. Steps that lose in the same way have the same one.
        shortest: Whether it is proved to be the level's shortest soft-lock.
        accepted: Whether the audit was told to accept its last step.
    """

    steps: int
    route: Route
    from_: Place | None = None
    to: Place | None = None
    lost: list[Lost] | Literal["unknown"] = "unknown"
    cause: str | None = None
    shortest: bool = True
    accepted: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as the command's JSON has them."""
        left_out = {"shortest"} if self.shortest else set()
        left_out |= set() if self.accepted else {"accepted"}
        fields = super().to_dict().items()
        return {name.rstrip("_"): value for name, value in fields if name not in left_out}

    def __eq__(self, other: object) -> bool:
        return self.route == other.route if isinstance(other, SoftLock) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.route)

    def _shown(self) -> tuple[str, ...]:
        return "steps", "route"

    def _repr_svg_(self) -> str:
        return self.route.to_svg()


class Audit(Solution, tag="maze.Audit"):
    """What `audit` found: all that a `Solution` has, and more. It draws itself.

    A field that a limit left unfinished is the string "unknown", and `reason` names the limit. So
    is what a quick audit leaves out.

    Attributes:
        verdict: What was proved: "sound", "flawed", "unsolvable" or "unknown". While an assumption
            is open it is "unconfirmed".
        verdict_if_assumed: Then, the verdict if the assumptions are true.
        soft_lock: A shortest walk into a state from which the goal cannot be reached, or None.
        fatal_steps: With `all_soft_locks`, a walk for each step that can lose the level.
        fatal_steps_complete: Whether that list is whole.
        passed: Whether the level is proved sound, but for what is accepted or allowed.
        unreachable_keys: The keys that no legal walk picks up.
        required_keys: The kinds without whose doors the goal cannot be reached.
        required_doors: The doors that every solution passes.
        spheres: Lists of keys. Each has the new ones in reach once the doors of those before open.
        backtracking: How many steps of the route end where some walker has stood before.
    """

    verdict: Literal["sound", "flawed", "unsolvable", "unknown", "unconfirmed"] = "unknown"
    verdict_if_assumed: Literal["sound", "flawed", "unsolvable", "unknown"] | None = None
    soft_lock: SoftLock | Literal["unknown"] | None = "unknown"
    unreachable_keys: list[Placed] | Literal["unknown"] = "unknown"
    required_keys: list[str] | Literal["unknown"] = "unknown"
    required_doors: list[Placed] | Literal["unknown"] = "unknown"
    spheres: list[list[Placed]] | Literal["unknown"] = "unknown"
    backtracking: int | Literal["unknown"] | None = "unknown"
    fatal_steps: Sequence[SoftLock] = ()
    fatal_steps_complete: bool = False
    passed: bool = False

    @classmethod
    def _of_report(cls, fields: dict[str, Any]) -> Audit:
        audit = cls(**{"fatal_steps": [], "passed": fields["_report"].passed(), **fields})
        first = [audit.soft_lock] if isinstance(audit.soft_lock, SoftLock) else []
        for step in (*first, *audit.fatal_steps):
            assert audit.level
            vars(step)["route"] = Route._found(audit.level, step.steps, step.route)
        for step in audit.fatal_steps:
            vars(step)["shortest"] = False
        return audit

    def _question(self) -> _native.Question:
        return _native.Question.audit(not self.shortest, self.fatal_steps_complete, None, ())

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Solution:
        if "verdict" not in data:  # The first release stored only the findings.
            found = [data["soft_lock"], data["unreachable_keys"]]
            is_flawed = any(finding and finding != "unknown" for finding in found)
            solved = "flawed" if is_flawed else "unknown" if "unknown" in found else "sound"
            verdicts = {"solved": solved, "unsolvable": "unsolvable"}
            verdict = verdicts.get(data["status"], "unknown")
            data = dict(data, verdict=verdict, passed=verdict == "sound", fatal_steps=[])
        return super()._from_data(data)


class Verdict(Answer, tag="maze.Verdict"):
    """What `verify` makes of a route. It is true if the route is valid, and not `unconfirmed`.

    Attributes:
        valid: Whether the route is legal and ends just as it reaches the goal.
        steps: How many steps the route has.
        step: The first bad step; None if all are legal.
        cause: What is wrong, in words.
    """

    _notes = *Answer._notes, "goal", "status"

    valid: bool
    steps: int
    step: int | None = None
    cause: str | None = None
    goal: Goal | None = None

    @property
    def status(self) -> Literal["valid", "invalid"]:
        """The verdict in a word."""
        return "valid" if self.valid else "invalid"

    def __bool__(self) -> bool:
        return self.valid and not self.unconfirmed


class Fixes(Answer, tag="maze.Fixes"):
    """What `fix` found, and whether that is `unconfirmed`.

    Attributes:
        needed: False if the level is solvable and has no soft-lock as it is.
        fixes: Up to ten alternatives, each with the fewest edits, the least change first. There
            are none if none is needed, or if three edits are too few.
        tried: The kinds of edit that were tried.
        fewest: False if a limit ran out before fewer edits were ruled out.
        reason: Which limit that was.
    """

    _notes = *Answer._notes, "tried", "fewest", "reason"

    needed: bool
    fixes: list[list[Edit]]
    tried: Sequence[str] = ()
    fewest: bool = True
    reason: str | None = None


class KeysNeeded(Record, tag="maze.KeysNeeded"):
    """One entry of a `KeyLogic`."""

    at: Place
    keys: int | None


class KeyLogic(Stored, dict[Place, Optional[int]], tag="maze.KeyLogic"):
    """What `key_logic` found: a dictionary from each place to the keys that make it sure.

    Attributes:
        unconfirmed: Whether it rests on an open assumption.
    """

    unconfirmed: bool = False

    def _to_data(self) -> tuple[dict[Place, int | None], bool]:
        return dict(self), self.unconfirmed

    @classmethod
    def _from_data(cls, data: tuple[dict[Place, int | None], bool]) -> KeyLogic:
        logic = cls(data[0])
        logic.unconfirmed = data[1]
        return logic


class Want(Record, tag="maze.Want"):
    """Keys of one kind that a shut door needs.

    Attributes:
        name: The kind.
        needed: How many the door needs.
        within_reach: How many some walk picks up. If they are enough, no walk brings them there.
        in_level: How many the level holds.
    """

    name: str
    needed: int
    within_reach: int
    in_level: int


class ShutDoor(Record, tag="maze.ShutDoor"):
    """A `door` that some walk comes up to and none passes, and the keys that it `wants`."""

    door: Placed
    wants: list[Want]


class UnmetCondition(Record, tag="maze.UnmetCondition"):
    """A condition that keeps every walk out of a place.

    Attributes:
        text: As the level has it.
        from_: A place before it that some walk gets to.
        to: The cell that has it, or the room behind it.
    """

    text: str
    from_: Place
    to: Place


class Impasse(Answer, tag="maze.Impasse"):
    """How far the walks of an unsolvable level get, taken all together.

    Attributes:
        places_reached: How many cells or rooms some walk gets to.
        reaches_exit: Whether some walk gets to an exit, as it may where the goal asks for keys.
        keys: The keys that some walk picks up.
        missing_kinds: The kinds that lie in the level, but that no walk picks up.
        shut_doors: The doors that stay shut.
        unmet_conditions: The conditions that some walk comes up to, and behind which none gets.
    """

    places_reached: int
    reaches_exit: bool
    keys: list[Placed]
    missing_kinds: list[str]
    shut_doors: list[ShutDoor]
    unmet_conditions: list[UnmetCondition]

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Impasse:
        return cls(**{"unmet_conditions": [], **data})  # The first release had no conditions.
