"""The distance of a code."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import Error
from .._record import Record
from ._files import Options, is_pauli_string, read_file, read_model
from ._matrix import native_matrix

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Distance(Record, tag="xor.Distance"):
    """The lightest word that `distance` found. It is true if some word is not trivial.

    Attributes:
        distance: The weight of the witness; None if every word is trivial.
        proved: Whether that is proved to be the least.
        lower_bound: It is proved that every lighter word is trivial.
        witness: The columns of a word that passes the checks and is not trivial.
        swapped: For a CSS code, whether the witness passes the second matrix and not the first.
        operator: For Pauli strings, the witness as one; `witness` is then its qubits.
        count: If it was asked for and found, how many words are that light and not trivial.
        reason: "time" or "memory", if a limit ended the search.
    """

    distance: int | None
    proved: bool
    lower_bound: int | None
    witness: list[int] | None
    swapped: bool | None = None
    reason: str | None = None
    operator: str | None = None
    count: int | None = None

    def __bool__(self) -> bool:
        return self.witness is not None


def distance(
    checks: Any,
    modulo: Any = None,
    *,
    css: bool = False,
    observables: Any = None,
    count: bool = False,
    seed: int = 0,
    stop_at: int | None = None,
    **limits: Unpack[Options],
) -> Distance:
    """Find the lightest x with `checks @ x == 0` that is not trivial, and prove it the lightest.

    When a limit runs out, the answer has the best witness and the lower bound proved so far.

    Args:
        checks: A matrix. Or a detector error model, as a file, a text, or Stim's own model or
            circuit; x must then flip an observable, and its columns are the errors once `repeat`
            is unrolled. Or a stabiliser code as Pauli strings, whose words are weighed in qubits.
        modulo: A matrix, every sum of whose rows is trivial. Without one, only 0 is.
        css: Whether the two are a CSS code, whose distance is the lesser of both ways round.
        observables: In place of `modulo`, a matrix, some row of which x must meet oddly.
        count: Whether to count the lightest words too.
        seed: Decides the random search for witnesses.
        stop_at: A weight that is light enough to stop at, proved or not.
        **limits: The keywords of `Options`. `progress` is told the lower bound and the upper.

    >>> hamming = ["1010101", "0110011", "0001111"]
    >>> distance(hamming, hamming, css=True)
    Distance(distance=3, proved=True, lower_bound=3, witness=[0, 1, 2], swapped=False)
    >>> distance(["XZZXI", "IXZZX", "XIXZZ", "ZXIXZ"], count=True).count
    30
    """
    if isinstance(checks, (list, tuple)) and checks and is_pauli_string(checks[0]):
        file: Any = read_file("".join(f"{row}\n" for row in checks), limits, format="pauli")
    else:
        file = read_model(checks, limits)
    matrix = file.take_matrix() if file else native_matrix(checks, limits)
    other = file.take_observables() if file else None
    kind = "observables"
    if file and file.is_pauli():
        if modulo is not None or observables is not None:
            raise Error("Pauli strings are a whole code; leave out the second matrix")
        kind = "pauli"
    if observables is not None:
        other = native_matrix(observables, limits, matrix.shape()[1])
    if modulo is not None:
        if other is not None:
            raise Error("there are observables, so there can be no modulo")
        other, kind = native_matrix(modulo, limits, matrix.shape()[1]), "css" if css else "modulo"
    elif css:
        raise TypeError("a CSS code needs its second matrix")
    return Distance(**_native.distance(matrix, other, kind, seed, stop_at, bool(count), limits))
