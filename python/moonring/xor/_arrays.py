"""Matrices from and to numpy and scipy. Neither is imported before it is needed."""

from __future__ import annotations

from typing import Any

from .. import _native
from .._errors import Error
from ._files import Options

# Up to this many entries, a list is made sooner than numpy is called thrice.
_SMALL = 128
# Larger arrays go in blocks of rows, which fit the cache and leave room for Ctrl-C.
_BLOCK = 1 << 20


def from_dense(source: Any, columns: int | None = None) -> _native.Matrix:
    """Convert anything that has `__array__`. In one dimension, bits are a row, and numbers rows."""
    import numpy  # type: ignore[import-not-found, unused-ignore]

    array = source
    if type(array) is not numpy.ndarray:
        if hasattr(source, "mask") and numpy.ma.is_masked(source):
            raise Error("some entries are masked; fill them first")
        array = numpy.asarray(source)
    if array.ndim == 1:
        # One that is as long as a row is meant as one, whatever is wrong with its entries.
        if len(array) != columns and not ((array == 0) | (array == 1)).all():
            return _native.from_rows(array.tolist(), columns)
        array = array[None]
    if array.ndim != 2:
        raise Error(f"a matrix has 2 dimensions, not {array.ndim}")
    if 0 < array.size <= _SMALL:
        return _native.from_rows(array.tolist(), None)
    # This refuses a broadcast array that is too large before any of it is read.
    zeros = _native.Matrix.zeros(*array.shape)
    if array.size == 0:
        return zeros
    if array.dtype.kind not in "biufcO":
        raise Error(f"the entries are of the type {array.dtype}, not 0 or 1")
    if abs(array.strides[0]) < abs(array.strides[1]) and array.shape[0] >= 64:
        return _packed(numpy, array.T, turned=True).transpose({})
    return _packed(numpy, array, turned=False)


def ranks_of_stack(source: Any, limits: Options) -> Any:
    """Return an array with the rank of each matrix in the last two dimensions."""
    import numpy  # type: ignore[import-not-found, unused-ignore]

    array = numpy.asanyarray(source)
    *outer, rows, columns = array.shape
    if array.size == 0:
        return numpy.zeros(outer, numpy.int64)
    ranks = from_dense(array.reshape(-1, columns)).ranks(rows, limits)
    return numpy.frombuffer(ranks, "<i8").reshape(outer).copy()


def is_array(source: Any) -> bool:
    """Tell numpy's own arrays and numbers from other objects."""
    return hasattr(source, "__array_interface__") and hasattr(source, "shape")


def broadcast(array: Any, shape: tuple[int, int]) -> Any:
    """Stretch an array to a shape as numpy would; or leave it, if it does not fit."""
    import numpy  # type: ignore[import-not-found, unused-ignore]

    try:
        return numpy.broadcast_to(array, shape)
    except ValueError:
        return array


def _packed(numpy: Any, array: Any, turned: bool) -> _native.Matrix:
    rows, columns = array.shape
    height = max(1, _BLOCK // columns)
    blocks = []
    for top in range(0, rows, height):
        block = ones = array[top : top + height]
        if block.dtype.kind != "b" and (block.dtype != numpy.uint8 or block.max() > 1):
            ones = block == 1
            wrong = ones != (block != 0)
            if wrong.any():
                row, column = map(int, numpy.argwhere(wrong)[0])
                at = (column, top + row) if turned else (top + row, column)
                raise _not_a_bit(at, block[row, column])
        blocks.append(numpy.packbits(ones, axis=1, bitorder="little").tobytes())
    return _native.from_packed(rows, columns, b"".join(blocks))


def from_sparse(source: Any) -> _native.Matrix:
    """Convert a scipy sparse matrix, whose entries are those that `toarray` would give."""
    if len(source.shape) != 2:
        raise Error(f"a matrix has 2 dimensions, not {len(source.shape)}")
    rows, columns = source.shape
    # This refuses a shape that is too large before scipy makes room for it.
    _native.from_positions(rows, columns, b"", b"")
    compressed = source.tocsr(copy=True)
    compressed.sum_duplicates()
    compressed.eliminate_zeros()
    ones = compressed.tocoo()
    wrong = ones.data != 1
    if wrong.any():
        first = wrong.argmax()
        raise _not_a_bit((int(ones.row[first]), int(ones.col[first])), ones.data[first])
    down, across = (indices.astype("<u8").tobytes() for indices in (ones.row, ones.col))
    return _native.from_positions(rows, columns, down, across)


def to_dense(matrix: _native.Matrix) -> Any:
    """Make an array of uint8."""
    import numpy  # type: ignore[import-not-found, unused-ignore]

    rows, columns = matrix.shape()
    # This refuses a sparse matrix that is too large to unpack.
    _native.Matrix.zeros(rows, columns)
    packed = numpy.frombuffer(matrix.packed(), numpy.uint8).reshape(rows, (columns + 7) // 8)
    return numpy.unpackbits(packed, axis=1, count=columns, bitorder="little")


def to_sparse(matrix: _native.Matrix) -> Any:
    """Make compressed rows of uint8."""
    import numpy  # type: ignore[import-not-found, unused-ignore]
    import scipy.sparse  # type: ignore[import-not-found, import-untyped, unused-ignore]

    down, across = numpy.frombuffer(matrix.positions(), "<i8").reshape(-1, 2).T
    ones = numpy.ones(len(down), numpy.uint8)
    return scipy.sparse.csr_matrix((ones, (down, across)), shape=matrix.shape())


def _not_a_bit(at: tuple[int, int], value: object) -> Error:
    return Error(f"the entry at {at} is {value}, not 0 or 1")
