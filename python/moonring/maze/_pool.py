"""Pools of items, and what some of those items reach."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Union

from .. import _native
from .._record import Record
from .._stored import Stored
from ._places import Place

if TYPE_CHECKING:
    from typing_extensions import Self


class Pool(Stored, tag="maze.Pool"):
    """Items, the locations that they may go to, and the rules for that.

    It is made from a path, from a text in JSON or TOML, or from a dictionary of the same shape.
    A `str` is a text if it has a line break or begins with "{". Wherever a pool is wanted any of
    those will do, and a `Pool` is read only once.

    Raises:
        Error: If it is malformed, or contradicts itself.
    """

    __slots__ = ("_pool",)

    def __init__(self, source: PoolSource, /) -> None:
        self._pool: _native.Pool = native_pool(source)

    def _to_data(self) -> Any:
        return self._pool.text()

    @classmethod
    def _from_data(cls, data: Any) -> Self:
        return cls(data + "\n")

    def __repr__(self) -> str:
        return "<Pool>"


PoolSource = Union[Pool, str, "os.PathLike[str]", Mapping[str, Any]]


def native_pool(source: PoolSource) -> _native.Pool:
    """Return a pool as the compiled module takes it."""
    if isinstance(source, Pool):
        return source._pool
    if isinstance(source, Mapping):
        return _native.Pool.parse(json.dumps({"version": 1, **source}, default=_plain))
    if isinstance(source, str) and ("\n" in source or source.lstrip().startswith("{")):
        return _native.Pool.parse(source)
    if isinstance(source, (str, os.PathLike)):
        return _native.Pool.read(source)
    kind = type(source).__name__
    raise TypeError(f"a pool must be a Pool, a path, a text or a dictionary, not {kind}")


def _plain(value: object) -> object:
    """Let an earlier `placement` stand under "placed"."""
    if isinstance(value, Record):
        return value.to_dict()
    raise TypeError(f"a pool cannot hold a {type(value).__name__}")


class PlacedItem(Record, tag="maze.PlacedItem"):
    """An `item`, by its name in the pool, and the location that it lies `at`."""

    at: Place
    item: str


class Reach:
    """What `Level.reach` found. `place in reach` asks about one place, and makes no list."""

    def __init__(self, _reach: _native.Reach) -> None:
        self._reach = _reach

    @cached_property
    def places(self) -> list[Place]:
        """The cells or rooms within reach."""
        return self._reach.places()

    @cached_property
    def locations(self) -> list[Place]:
        """The locations within reach, in the order of the pool."""
        return self._reach.locations()

    @property
    def has_goal(self) -> bool:
        """Whether the goal is within reach."""
        return self._reach.has_goal()

    def __contains__(self, place: Place) -> bool:
        return self._reach.contains(place)

    def __repr__(self) -> str:
        counts = f"{len(self.places)} places, {len(self.locations)} locations"
        return f"<Reach: {counts}{', the goal' if self.has_goal else ''}>"
