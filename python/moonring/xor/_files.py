"""Files and texts."""

from __future__ import annotations

import os
from typing import Any, Literal, Union

from .. import _native
from .._limits import Limits

Format = Union[
    Literal["bits"],
    Literal["csv"],
    Literal["tsv"],
    Literal["json"],
    Literal["pbm"],
    Literal["mtx"],
    Literal["alist"],
    Literal["alist-rows"],
    Literal["dimacs"],
    Literal["npy"],
    Literal["npz"],
    Literal["dem"],
    Literal["01"],
    Literal["b8"],
    Literal["pauli"],
]
Source = Union[str, "os.PathLike[str]"]


class Options(Limits, total=False):
    """The keywords of `Limits`, and one for the files that a call reads.

    Attributes:
        assume: Whether to accept what a file's reader has to assume, which is otherwise an `Error`.
    """

    assume: bool


def is_file(source: object) -> bool:
    """Tell a path or a text from a matrix in memory."""
    return isinstance(source, (str, os.PathLike))


def path_or_bytes(source: Source) -> object:
    """Return a text as bytes, and a path as it is."""
    if isinstance(source, str) and ("\n" in source or not source.strip("01 ,;[]\t\r")):
        return source.encode(errors="replace")
    return source


def read_file(
    source: Source, options: Options, second: str = "", format: Format | None = None
) -> _native.MatrixFile:
    """Read a matrix, and perhaps the "side" or the second "factor" that follows it."""
    return _native.MatrixFile(path_or_bytes(source), format, second, options)


def read_model(source: Any, options: Options) -> _native.MatrixFile | None:
    """Read a file, or Stim's own circuit or model. Anything else is left to the caller."""
    if hasattr(source, "detector_error_model") and hasattr(source, "num_detectors"):
        source = source.detector_error_model(approximate_disjoint_errors=True)
    if hasattr(source, "num_detectors") and hasattr(source, "num_errors"):
        return read_file(f"{source}\n", options, format="dem")
    return read_file(source, options) if is_file(source) else None


def is_pauli_string(row: object) -> bool:
    """Tell Stim's `PauliString`, or a str such as "XZZXI", from a row of bits."""
    if isinstance(row, str):
        return bool(row.strip("+-")) and not row.strip("+-IXYZ_ixyz")
    return hasattr(row, "pauli_indices")
