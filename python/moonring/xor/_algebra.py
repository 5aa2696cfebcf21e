"""Rank, systems, kernels, inverses and products."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import Error
from .._record import Record
from ._arrays import ranks_of_stack
from ._files import Options, is_file, path_or_bytes, read_file
from ._matrix import Matrix, is_vector, native_matrix, native_vector, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solution(Record, tag="xor.Solution"):
    """What `solve` found. It is true if the system is solvable.

    Attributes:
        solvable: Whether there is a solution, for every right-hand side.
        solution: A list of bits; for a matrix of sides, a `Matrix` with a solution in each column.
        nullity: The dimension of the kernel: a solvable side has 2**nullity solutions.
        rank: The rank of the matrix.
        certificate: Where there is no solution, the rows that add up to 0 = 1.
        side: Which right-hand side the certificate is about.
        weight: With `fewest`, how many ones the solution has; for a matrix of sides, a list.
        fewest: With `fewest`, whether it is proved that no solution has fewer; or a list likewise.
    """

    solvable: bool
    solution: list[int] | Matrix | None
    nullity: int
    rank: int
    certificate: list[int] | None = None
    side: int | None = None
    weight: int | list[int] | None = None
    fewest: bool | list[bool] | None = None

    def __bool__(self) -> bool:
        return self.solvable


class Inverse(Record, tag="xor.Inverse"):
    """What `inverse` found. It is true if there is an inverse.

    Attributes:
        matrix: The inverse; None if the matrix is singular.
        rank: The rank.
        certificate: For a singular matrix, rows that add up to 0.
    """

    matrix: Matrix | None
    rank: int
    certificate: list[int] | None = None

    def __bool__(self) -> bool:
        return self.matrix is not None


class Echelon(Record, tag="xor.Echelon"):
    """A reduced row echelon form.

    Attributes:
        matrix: The form. It has the original's shape, with the rows of zeros last.
        rank: The number of pivots.
        pivots: The column of the first one of each row that is not 0.
        transform: If it was asked for, an invertible matrix that times the original is the form.
    """

    matrix: Matrix
    rank: int
    pivots: list[int]
    transform: Matrix | None


def rank(matrix: Any, **limits: Unpack[Options]) -> Any:
    """Count the independent rows of an array, a sparse matrix, a list of rows or a file.

    An array of three dimensions or more is a stack of matrices in its last two, as for numpy, and
    gets an array of their ranks in place of an `int`.

    Like every function here it raises `Error` for an entry that is not 0 or 1, and `Exhausted` if
    a limit runs out.

    >>> rank([1 << 100, 1, 1 << 100 | 1])
    2
    """
    if type(matrix) is not Matrix and getattr(matrix, "ndim", 0) > 2:
        return ranks_of_stack(matrix, limits)
    return native_matrix(matrix, limits).rank(limits)


def solve(
    matrix: Any,
    rhs: Any = None,
    *,
    fewest: bool = False,
    seed: int = 0,
    stop_at: int | None = None,
    **limits: Unpack[Options],
) -> Solution:
    """Find some x for which `matrix @ x` is `rhs`, or the rows that add up to 0 = 1.

    Adding rows of the `kernel` gives all the other solutions.

    Args:
        matrix: The left side of the system.
        rhs: A bit for each row: a sequence, a str, or a whole number whose bit i is row i's. Or a
            matrix with a side in each column. It may be left out for a file that holds its own.
        fewest: Whether to look for a solution with the fewest ones: minimum-weight decoding. It
            goes on until that is proved or the time is up; without a limit, for some seconds.
        seed: Decides the random part of that search.
        stop_at: A weight that is light enough to stop at, proved or not.
        **limits: The keywords of `Options`.

    >>> solve(["110", "011", "101"], "001").certificate
    [0, 1, 2]
    >>> solve(["1010101", "0110011", "0001111"], "111", fewest=True).solution
    [0, 0, 0, 0, 0, 0, 1]
    """
    file = read_file(matrix, limits, "side" if rhs is None else "") if is_file(matrix) else None
    left = file.take_matrix() if file else native_matrix(matrix, limits)
    caution = file.caution_for_fewest() if file else None
    if caution and fewest:
        warnings.warn(f"{caution}; see xor.Decoder", stacklevel=2)
    if rhs is None and (file is None or (rhs := file.side()) is None):
        raise _missing("right-hand side", file)
    rows = left.shape()[0]
    if is_vector(rhs):
        side = native_vector(rhs)
    elif hasattr(rhs, "__index__") and not hasattr(rhs, "__len__"):
        side = _native.from_rows([rhs], rows)
    else:
        if is_file(rhs):
            sides = _native.MatrixFile.sides(path_or_bytes(rhs), rows, bool(caution), limits)
        else:
            sides = native_matrix(rhs, limits)
        if fewest:
            fields, found = _native.solve_fewest(left, sides, seed, stop_at, limits)
        else:
            fields, found = left.solve_many(sides, limits)
        if "weight" in fields and sides.shape()[1] == 1:
            fields.update(weight=[fields["weight"]], fewest=[fields["fewest"]])
        return Solution(**fields, solution=_wrapped(found))
    if fewest and side.shape()[1] == rows:
        fields, found = _native.solve_fewest(left, side.transpose({}), seed, stop_at, limits)
        return Solution(**fields, solution=found.transpose({}).row(0) if found else None)
    fields, bits = left.solve(side, limits)
    return Solution(**fields, solution=bits)


def echelon(matrix: Any, *, transform: bool = False, **limits: Unpack[Options]) -> Echelon:
    """Find the reduced row echelon form with its pivots, and if asked the transform that makes it.

    >>> echelon(["011", "110"])
    Echelon(matrix=Matrix(['101', '011']), rank=2, pivots=[0, 1])
    """
    fields, form, steps = native_matrix(matrix, limits).echelon(bool(transform), limits)
    return Echelon(**fields, matrix=Matrix(form), transform=_wrapped(steps))


def kernel(matrix: Any, modulo: Any = None, **limits: Unpack[Options]) -> Matrix:
    """Find a basis of the vectors that the matrix takes to 0, one to a row.

    With `modulo` it is a basis modulo the rows of that matrix: a quantum code's logical operators.

    >>> kernel(["110", "011"])
    Matrix(['111'])
    """
    checks = matrix._matrix if type(matrix) is Matrix else native_matrix(matrix, limits)
    if modulo is None:
        return wrap(checks.kernel(limits))
    return Matrix(checks.kernel_modulo(native_matrix(modulo, limits, checks.shape()[1]), limits))


def inverse(matrix: Any, **limits: Unpack[Options]) -> Inverse:
    """Invert a square matrix, or prove it singular.

    >>> inverse(["11", "01"]).matrix
    Matrix(['11', '01'])
    """
    fields, found = native_matrix(matrix, limits).inverse(limits)
    return Inverse(**fields, matrix=_wrapped(found))


def transpose(matrix: Any, **limits: Unpack[Options]) -> Matrix:
    """Return the matrix whose rows are this one's columns."""
    return Matrix(native_matrix(matrix, limits).transpose(limits))


def product(left: Any, right: Any = None, **limits: Unpack[Options]) -> Matrix:
    """Multiply two matrices. `right` may be left out for a file that holds both.

    >>> product(["11", "01"], ["11", "01"])
    Matrix(['10', '01'])
    """
    if right is not None:
        return Matrix(native_matrix(left, limits).product(native_matrix(right, limits), limits))
    file = read_file(left, limits, "factor") if is_file(left) else None
    second = file.take_factor() if file else None
    if file is None or second is None:
        raise _missing("second factor", file)
    return Matrix(file.take_matrix().product(second, limits))


def backend() -> str:
    """Return the name of the vector instructions that matrices use, such as "avx2"."""
    return _native.backend()


def _wrapped(matrix: _native.Matrix | None) -> Matrix | None:
    return None if matrix is None else wrap(matrix)


def _missing(noun: str, file: _native.MatrixFile | None) -> Exception:
    if file is None:
        return TypeError(f"a {noun} is needed, unless the matrix is a file that holds one")
    return Error(f"the file holds no {noun}, and none is given")
