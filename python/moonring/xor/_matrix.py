"""The matrix, and the ways to get one."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

from .. import _native
from .._errors import Error
from .._stored import Stored
from ._arrays import broadcast, from_dense, from_sparse, is_array, to_dense, to_sparse
from ._files import Format, Options, Source, is_file, read_file
from ._indexing import places

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_SHOWN_ROWS, _SHOWN_COLUMNS = 8, 32
_PRODUCTS = ("dot", "vdot", "inner", "tensordot", "einsum")


class Matrix(Stored, tag="xor.Matrix"):
    """A matrix over GF(2), at a bit for each entry, or as lists if it is large and sparse.

    It never changes. Every function converts its arguments to one, so converting first only saves
    doing it twice.
    It is iterated like a list of lists, and indexed as in numpy: by numbers, slices, lists and
    masks. `numpy.asarray` makes it an array of uint8. `@` and `numpy.dot` are the product over
    GF(2), and `+`, `-` and `^` are the sum, with an array on either side too.

    Args:
        source: A matrix in any of the forms that this module takes.
        columns: How many columns there are, where the rows are whole numbers, or there are none.

    >>> Matrix([0b011, 0b110], columns=4)
    Matrix(['1100', '0110'])
    >>> Matrix(["110", "011"])[:, 1:] + ["11", "11"]
    Matrix(['01', '00'])
    """

    __slots__ = ("_matrix",)

    def __init__(self, source: Any, columns: int | None = None) -> None:
        if columns is not None and isinstance(source, (list, tuple)):
            self._matrix = _native.from_rows(source, columns)
        else:
            self._matrix = native_matrix(source, {}, columns)
        if columns is not None and self.columns != columns:
            raise Error(f"there are {self.columns} columns, not {columns}")

    @classmethod
    def zeros(cls, rows: int, columns: int) -> Self:
        """Return a matrix of zeros."""
        return cls(_native.from_positions(rows, columns, b"", b""))

    @classmethod
    def identity(cls, side: int) -> Self:
        """Return the square matrix with ones on its diagonal."""
        return cls(_native.Matrix.identity(side))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._matrix.shape()

    @property
    def rows(self) -> int:
        """How many rows there are."""
        return self.shape[0]

    @property
    def columns(self) -> int:
        """How many columns there are."""
        return self.shape[1]

    @property
    def T(self) -> Matrix:
        """The transpose."""
        return Matrix(self._matrix.transpose({}))

    def count_ones(self) -> int:
        """Return how many ones there are."""
        return self._matrix.count_ones()

    def tolist(self) -> list[list[int]]:
        """Return the rows as lists."""
        return list(self)

    def to_ints(self) -> list[int]:
        """Return the rows as whole numbers, whose bit i is column i."""
        return [self._matrix.number(row) for row in range(self.rows)]

    def to_strings(self) -> list[str]:
        """Return the rows as strings, such as "0110"."""
        past = 1 << self.columns
        return [bin(row | past)[:2:-1] for row in self.to_ints()]

    def save(self, path: Source, format: Format | None = None) -> None:
        """Write a file whole or not at all, by default in the format that its extension names."""
        self._matrix.save(path, format)

    def to_sparse(self) -> Any:
        """Return a `scipy.sparse.csr_matrix` of uint8. Its arithmetic is not over GF(2)."""
        return to_sparse(self._matrix)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise Error("a Matrix holds bits, so an array of it is always a copy")
        array = to_dense(self._matrix)
        return array if dtype is None else array.astype(dtype, copy=False)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """Keep numpy from multiplying or adding matrices over the integers; leave it the rest."""
        name = ufunc.__name__ if method == "__call__" else ""
        result: Any
        if name in ("matmul", "matvec", "vecmat"):
            result = _product(*inputs)
        elif name in ("add", "subtract", "bitwise_xor"):
            result = self + inputs[inputs[0] is self]
        elif name == "vecdot":
            raise _over_the_integers("numpy.vecdot")
        else:
            options = {key: _as_array(value) for key, value in options.items()}
            return getattr(ufunc, method)(*map(_as_array, inputs), **options)
        for out in options.get("out", ()):
            out[...] = result
            return out
        return result

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        """Likewise for numpy's functions of linear algebra."""
        name = function.__name__
        if name in ("dot", "matmul") and len(args) == 2 and not options:
            return _product(*args)
        if name in _PRODUCTS or function.__module__.startswith("numpy.linalg"):
            raise _over_the_integers(f"numpy's {name}")
        return function(*_as_arrays(args), **{key: _as_arrays(it) for key, it in options.items()})

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            # scipy's `@` leaves nothing to its right side, and asks it for this first.
            if name == "ndim" and sys._getframe(1).f_globals.get("__package__") == "scipy.sparse":
                raise TypeError(
                    "scipy would multiply over the integers; write xor.Matrix(sparse) @ matrix"
                )
            raise AttributeError(f"a Matrix has no attribute {name!r}")

    @overload
    def __getitem__(self, index: int) -> list[int]: ...
    @overload
    def __getitem__(self, index: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, index: slice | list[int] | tuple[slice, slice]) -> Matrix: ...
    @overload
    def __getitem__(self, index: tuple[Any, Any]) -> Any: ...
    def __getitem__(self, index: Any) -> Any:
        down, across = index if isinstance(index, tuple) else (index, slice(None))
        rows, columns = places(down, self.rows), places(across, self.columns)
        if isinstance(rows, int):
            if isinstance(columns, int):
                return self._matrix.get(rows, columns)
            row = self._matrix.row(rows)
            return row if columns == range(self.columns) else [row[at] for at in columns]
        if isinstance(columns, int):
            return [self._matrix.get(row, columns) for row in rows]
        if isinstance(rows, list) and isinstance(columns, list):
            raise IndexError("give one list at a time, as in matrix[rows][:, columns]")
        part = self._matrix.select_rows(list(rows), {})
        if columns != range(self.columns):
            part = part.transpose({}).select_rows(list(columns), {}).transpose({})
        return Matrix(part)

    def __iter__(self) -> Iterator[list[int]]:
        return map(self._matrix.row, range(self.rows))

    def __len__(self) -> int:
        return self.rows

    def __matmul__(self, other: Any) -> Any:
        if is_vector(other):
            return self._matrix.apply(native_vector(other))
        return Matrix(self._matrix.product(native_matrix(other, {}), {}))

    def __rmatmul__(self, other: Any) -> Any:
        if is_vector(other):
            return native_vector(other).product(self._matrix, {}).row(0)
        return Matrix(native_matrix(other, {}).product(self._matrix, {}))

    def __add__(self, other: Any) -> Matrix:
        if is_array(other) and other.shape != self.shape:
            other = broadcast(other, self.shape)
        addend = native_matrix(other, {}, self.columns)
        if addend.shape() == (1, self.columns):
            addend = addend.select_rows([0] * self.rows, {})
        return Matrix(self._matrix.sum(addend, {}))

    __sub__ = __rsub__ = __radd__ = __xor__ = __rxor__ = __add__

    def __eq__(self, other: object) -> bool:
        return self._matrix == other._matrix if isinstance(other, Matrix) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._matrix)

    def _to_data(self) -> tuple[Any, ...]:
        rows, columns = self.shape
        if rows * columns > max(1 << 22, 256 * self.count_ones()):
            places = memoryview(self._matrix.positions()).cast("Q")
            return (rows, columns, places[::2].tobytes(), places[1::2].tobytes())
        return (rows, columns, self._matrix.packed())

    @classmethod
    def _from_data(cls, data: tuple[Any, ...]) -> Self:
        return cls((_native.from_packed if len(data) == 3 else _native.from_positions)(*data))

    def __str__(self) -> str:
        return "\n".join(self.to_strings())

    def __repr__(self) -> str:
        if 0 < self.rows <= _SHOWN_ROWS and self.columns <= _SHOWN_COLUMNS:
            return f"Matrix({self.to_strings()})"
        return f"<Matrix {self.rows} x {self.columns} with {self.count_ones()} ones>"


def wrap(native: _native.Matrix) -> Matrix:
    """Do what `Matrix(native)` does, in half of the time."""
    matrix = object.__new__(Matrix)
    matrix._matrix = native
    return matrix


def _as_array(value: Any) -> Any:
    if isinstance(value, tuple) and any(isinstance(item, Matrix) for item in value):
        raise TypeError("a Matrix never changes")
    return value.__array__() if isinstance(value, Matrix) else value


def _as_arrays(value: Any) -> Any:
    return type(value)(map(_as_arrays, value)) if type(value) in (list, tuple) else _as_array(value)


def _product(left: Any, right: Any) -> Any:
    return left @ right if isinstance(left, Matrix) else right.__rmatmul__(left)


def _over_the_integers(name: str) -> TypeError:
    return TypeError(
        f"{name} does not work over GF(2); use `@` and the functions of moonring.xor, "
        "or pass numpy.asarray(matrix) for the integers"
    )


def vstack(matrices: Iterable[Any]) -> Matrix:
    """Put matrices one below another.

    >>> vstack([["10"], ["01", "11"]])
    Matrix(['10', '01', '11'])
    """
    return Matrix(_native.Matrix.stack([native_matrix(each, {}) for each in matrices], {}))


def hstack(matrices: Iterable[Any]) -> Matrix:
    """Put matrices side by side.

    >>> hstack([["1", "0"], ["01", "11"]])
    Matrix(['101', '011'])
    """
    parts = [Matrix(each) for each in matrices]
    for part in parts:
        if part.rows != parts[0].rows:
            raise Error(f"cannot put {part.rows} rows beside {parts[0].rows}")
    return vstack(part.T for part in parts).T


def read(
    source: Source,
    format: Format | None = None,
    *,
    strict: bool = False,
    **limits: Unpack[Options],
) -> Matrix:
    """Read a matrix from a file or a text, whose format is detected unless it is given.

    Whatever the reader has to assume is an `Error`, unless `assume` is true and `strict` is not.
    """
    options: Options = {**limits, "assume": False} if strict else limits
    return Matrix(read_file(source, options, "", format).take_matrix())


def read_system(
    source: Source,
    format: Format | None = None,
    *,
    strict: bool = False,
    **limits: Unpack[Options],
) -> tuple[Matrix, list[int] | None]:
    """Read a matrix, with the right-hand side that its file holds, if any, as XOR clauses do."""
    options: Options = {**limits, "assume": False} if strict else limits
    file = read_file(source, options, "side", format)
    side = file.side()
    return Matrix(file.take_matrix()), None if side is None else list(map(int, side))


def native_matrix(source: Any, limits: Options, columns: int | None = None) -> _native.Matrix:
    """Convert a matrix in any form. `columns` is the width that it should have, if known."""
    if type(source) in (list, tuple):
        return _from_rows(source, columns)
    if type(source) is _native.Matrix:
        return source
    if isinstance(source, Matrix):
        return source._matrix
    if hasattr(source, "tocsr"):
        return from_sparse(source)
    if hasattr(source, "__array__") and not isinstance(source, str):
        return from_dense(source, columns)
    if is_file(source):
        return read_file(source, limits).take_matrix()
    if isinstance(source, memoryview):
        return native_matrix(source.tolist(), limits, columns)
    if isinstance(source, (bytes, bytearray, Mapping)) or not isinstance(source, Iterable):
        raise TypeError(f"a matrix must be an array, rows or a path, not {type(source).__name__}")
    return _native.from_rows(source, columns)


def _from_rows(rows: Sequence[Any], columns: int | None) -> _native.Matrix:
    """Convert a list, which is no list of rows if it holds only bits."""
    is_flat = len(rows) > 1 and not hasattr(rows[0], "__len__")
    if not (is_flat and all(not hasattr(row, "__len__") and row in (0, 1) for row in rows)):
        return _native.from_rows(rows, columns)
    if len(rows) == columns:
        return _native.from_rows([rows], None)
    raise Error(
        f"these {len(rows)} bits could be one row, or rows that are whole numbers; "
        "write [bits] for the one, or Matrix(numbers, columns=N) for the other"
    )


def is_vector(source: Any) -> bool:
    """Tell a vector, which is flat, from a matrix."""
    if isinstance(source, str):
        return not source.strip("01")
    if hasattr(source, "shape"):
        return len(source.shape) == 1
    return isinstance(source, Sequence) and not (source and hasattr(source[0], "__len__"))


def native_vector(source: Any) -> _native.Matrix:
    """Convert a vector to a matrix of one row."""
    if hasattr(source, "shape"):
        return native_matrix(
            source.reshape((1, -1)) if hasattr(source, "reshape") else [source], {}
        )
    return _native.from_rows([source], None)
