"""Results: read-only fields, with equality, a short repr and a pickle."""

from __future__ import annotations

from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar

from ._stored import Stored

if TYPE_CHECKING:
    from typing_extensions import Self

    class _Fields:
        def __new__(cls, *args: Any, **fields: Any) -> Self: ...

else:

    class _Fields(SimpleNamespace):
        """Its `__init__` is quick. Type checkers would allow it any attribute, so are not told."""


_MOST_ITEMS = 12
_MOST_CHARACTERS = 80


class Record(Stored, _Fields):
    """A frozen dataclass in all but its cost, which is a fraction both to import and to make.

    The fields are the annotations of the class and its bases. A value in the class is a default.
    A name that begins with an underscore is a cache: not compared, shown or pickled. One among
    `_notes` is pickled, but neither compared nor shown.
    """

    _fields: ClassVar[tuple[str, ...]] = ()
    _notes: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, tag: str | None = None) -> None:
        super().__init_subclass__(tag)
        own = (it for it in cls.__annotations__ if not it.startswith("_") and it not in cls._notes)
        cls._fields = tuple(dict.fromkeys((*cls._fields, *own)))

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as dictionaries, lists, strings and numbers, ready for `json.dumps`."""
        return {name: _plain(getattr(self, name)) for name in self._fields + self._notes}

    def _to_data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields + self._notes}

    def _compared(self) -> list[object]:
        return [getattr(self, name) for name in self._fields]

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Record:
        return cls(**data)

    def _shown(self) -> tuple[str, ...]:
        return tuple(name for name in self._fields if getattr(self, name) is not None)

    def __repr__(self) -> str:
        fields = (f"{name}={brief(getattr(self, name))}" for name in self._shown())
        return f"{type(self).__name__}({', '.join(fields)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._compared() == other._compared()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(value for value in self._compared() if type(value) is not list))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is read-only")


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if hasattr(value, "to_strings"):
        return value.to_strings()
    return str(value) if isinstance(value, str) else value


def brief(value: object) -> str:
    """Return a repr in which long lists, strings and numbers are cut short."""
    if isinstance(value, list):
        items = [brief(item) for item in value[:_MOST_ITEMS]]
        more = [f"... {len(value) - _MOST_ITEMS} more"] if len(value) > _MOST_ITEMS else []
        return f"[{', '.join(items + more)}]"
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        return f"{value[:_MOST_CHARACTERS]!r}..."
    if isinstance(value, int) and value.bit_length() > 4 * _MOST_CHARACTERS:
        return f"{hex(value)[:_MOST_CHARACTERS]}..."
    return repr(value)
