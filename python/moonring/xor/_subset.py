"""Which of these numbers XOR to that one?"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import Error
from .._limits import Limits
from .._record import Record
from .._stored import Stored
from ._matrix import Matrix, is_vector, native_vector

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Subset(Record, tag="xor.Subset"):
    """Some inputs that XOR to a target, or the proof that none do. It is true if some do.

    Attributes:
        possible: Whether some of the inputs XOR to the target.
        indices: Which, in increasing order.
        fewest: Whether it is proved that no smaller subset works.
        certificate: Where no subset works, a mask that shares an even number of ones with every
            input, and an odd number with the target.
    """

    possible: bool
    indices: list[int] | None = None
    fewest: bool = False
    certificate: int | None = None

    def __bool__(self) -> bool:
        return self.possible


def _subset(fields: dict[str, Any]) -> Subset:
    if "certificate" in fields:
        fields["certificate"] = int(fields["certificate"], 16)
    return Subset(**fields)


def subset(
    vectors: Any,
    target: Any,
    *,
    fewest: bool = False,
    seed: int = 0,
    stop_at: int | None = None,
    **limits: Unpack[Limits],
) -> Subset:
    """Find some of the vectors that XOR to the target, or the mask that proves there are none.

    Args:
        vectors: Whole numbers of any width, in a list or a 1-D array; or the rows of a matrix.
        target: A whole number, or a row as long as the matrix's. Bit i of a number is column i.
        fewest: Whether to look for a smallest subset. That is NP-hard, so the answer says whether
            it is proved. It goes on until the time limit, or without one for some seconds.
        seed: Decides the random part of that search.
        stop_at: A size that is small enough to stop at, proved or not.
        **limits: The keywords of `Limits`.

    >>> subset([1, 2, 3], 3, fewest=True)
    Subset(possible=True, indices=[2], fewest=True)
    >>> subset([3, 6], 1).certificate
    7
    """
    numbers, columns = _numbers(vectors)
    if type(target) is not int and is_vector(target):
        row = native_vector(target)
        if columns not in (None, row.shape()[1]):
            raise Error(f"the target has a length of {row.shape()[1]}, but the rows have {columns}")
        target = row.number(0)
    return _subset(_native.subset(numbers, target, (seed, stop_at) if fewest else None, limits))


def _numbers(vectors: Any) -> tuple[list[Any], int | None]:
    """Return the vectors as numbers, and their length if they are the rows of a matrix."""
    if type(vectors) is not list and len(getattr(vectors, "shape", ())) <= 1:
        if isinstance(vectors, str) or not isinstance(vectors, Iterable):
            raise TypeError(f"vectors must be numbers or rows, not {type(vectors).__name__}")
        vectors = vectors.tolist() if hasattr(vectors, "tolist") else list(vectors)
        if not isinstance(vectors, list):
            raise Error("vectors must have 1 or 2 dimensions, not 0")
    if isinstance(vectors, list) and not (vectors and hasattr(vectors[0], "__len__")):
        return vectors, None
    matrix = Matrix(vectors)
    return matrix.to_ints(), matrix.columns


class Basis(Stored, tag="xor.Basis"):
    """The span of the whole numbers inserted so far, and which of them make each of its members.

    Inputs are numbered in the order of insertion. Only the independent ones are kept, so a stream
    of any length fits.

    >>> basis = Basis([3, 5])
    >>> basis.insert(6), 6 in basis, basis.find(6).indices, basis.largest()
    (False, True, [0, 1], 6)
    """

    def __init__(self, vectors: Iterable[int] = ()) -> None:
        self._basis = _native.Basis()
        self._independent: dict[int, int] = {}
        self._inserted = 0
        self.extend(vectors)

    @property
    def rank(self) -> int:
        """The dimension of the span: 2**rank different XORs can be made."""
        return len(self._independent)

    @property
    def inserted(self) -> int:
        """How many inputs there have been, independent or not."""
        return self._inserted

    def insert(self, vector: int) -> bool:
        """Add the next input, and tell whether it was independent of the earlier ones."""
        is_new = self._basis.insert(vector)
        if is_new:
            self._independent[self._inserted] = int(vector)
        self._inserted += 1
        return is_new

    def extend(self, vectors: Iterable[int]) -> None:
        """Insert each of these."""
        for vector in vectors:
            self.insert(vector)

    def find(self, target: int) -> Subset:
        """Find the inputs that XOR to the target, or the mask that proves there are none."""
        return _subset(self._basis.find(target))

    def largest(self) -> int:
        """Return the largest number that is an XOR of inputs."""
        return self._basis.largest()

    def __contains__(self, target: int) -> bool:
        return self._basis.contains(target)

    def _to_data(self) -> tuple[dict[int, int], int]:
        return self._independent, self._inserted

    @classmethod
    def _from_data(cls, data: tuple[dict[int, int], int]) -> Self:
        independent, inserted = data
        # A dependent input counts only for its number, so 0 stands in for it.
        return cls(map(independent.get, range(inserted), repeat(0)))

    def __repr__(self) -> str:
        return f"<Basis of rank {self.rank}, from {self.inserted} inputs>"
