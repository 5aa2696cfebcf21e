"""A legend that is given as a dictionary. The compiled module reads its TOML."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._errors import Error


def toml(legend: Mapping[Any, Any]) -> str:
    """Return the TOML of a legend shaped like the file, or of glyphs alone."""
    if all(len(str(name)) == 1 or str(name).lstrip("-").isdigit() for name in legend):
        legend = {"glyphs": legend}
    return "\n".join(_pairs(legend))


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_value(str(name))} = {_value(value)}" for name, value in table.items()]


def _value(value: object) -> str:
    import json

    if isinstance(value, Mapping):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, int) and value.bit_length() > 63:
        raise Error("a number in the legend is too large")
    if isinstance(value, (str, int, float)):
        return json.dumps(value, ensure_ascii=False)
    raise TypeError(f"a legend cannot hold a {type(value).__name__}")
