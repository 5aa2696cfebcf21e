"""The likeliest errors for each shot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _native
from .._errors import Error
from .._record import Record
from ._files import Options, is_file, path_or_bytes, read_model
from ._matrix import Matrix, is_vector, native_matrix, native_vector

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Decoding(Record, tag="xor.Decoding"):
    """What a `Decoder` found for one shot. It is true unless no errors make the shot.

    Attributes:
        errors: The columns of the errors; None if no set of them makes the shot.
        observables: For each observable, whether those errors flip it.
        cost: The sum of ln((1 - p) / p) over those errors.
        proved: Whether it is proved that no set costs less, or that there is none.
    """

    errors: list[int] | None
    observables: list[int] | None
    cost: float | None
    proved: bool

    def __bool__(self) -> bool:
        return self.errors is not None


class Decoder:
    """A detector error model, prepared once to find the likeliest errors for any number of shots.

    A search goes on until it has a proof or `time_limit` is up; without one, for some seconds.
    However short the limit, each shot gets a good answer, whose `proved` may then be false.

    Args:
        model: Stim's `Circuit` or `DetectorErrorModel`, or a `.dem` file or text. Or a matrix,
            with a row for each detector and a column for each error.
        probabilities: One for each column, or one for all. A model has its own.
        observables: A row for each observable, with the errors that flip it. A model has its own.
        merge: Whether errors with the same detectors and observables count as one, the first of
            them, with the probability that an odd number of them happen.
        **limits: The keywords of `Options`, for the preparation.

    >>> decoder = Decoder(["101", "011"], [0.2, 0.2, 0.001], observables=["100"])
    >>> answer = decoder.decode([1, 1])
    >>> answer.errors, answer.observables, answer.proved
    ([0, 1], [1], True)
    """

    __slots__ = ("_decoder",)

    def __init__(
        self,
        model: Any,
        probabilities: Any = None,
        *,
        observables: Any = None,
        merge: bool = False,
        **limits: Unpack[Options],
    ) -> None:
        file = read_model(model, limits)
        detectors = file.take_matrix() if file else native_matrix(model, limits)
        flips = file.take_observables() if file else None
        if observables is not None:
            flips = native_matrix(observables, limits, detectors.shape()[1])
        if probabilities is not None:
            given = probabilities.tolist() if hasattr(probabilities, "tolist") else probabilities
            chances: Any = [float(p) for p in given] if hasattr(given, "__iter__") else [given]
        elif (chances := file) is None:
            raise Error("a matrix has no probabilities; give probabilities=")
        self._decoder = _native.Decoder(detectors, flips, chances, bool(merge), limits)

    @property
    def detectors(self) -> int:
        """How many bits a shot has."""
        return self._decoder.shape()[0]

    @property
    def observables(self) -> int:
        """How many observables an answer tells of."""
        return self._decoder.shape()[1]

    def decode(self, shot: Any, **limits: Unpack[Options]) -> Decoding:
        """Decode one shot: an array, a sequence or a str, with a bit for each detector."""
        if not is_vector(shot):
            raise Error("a shot is one row of bits; decode_batch takes many")
        is_bytes = getattr(getattr(shot, "dtype", None), "char", "") in ("?", "b", "B")
        is_plain = is_bytes and type(shot).__name__ == "ndarray"
        bits = shot.tobytes() if is_plain else bytes(native_vector(shot).row(0))
        return _decoding(self._decoder.decode(bits, limits))

    def decode_batch(self, shots: Any, **limits: Unpack[Options]) -> list[Decoding]:
        """Decode each row of a matrix or a file, on all threads. They share the time limit."""
        return list(map(_decoding, self._decoder.decode_batch(self._shots(shots, limits), limits)))

    def predict(self, shots: Any, **limits: Unpack[Options]) -> Matrix:
        """Return just the observables of `decode_batch`, proved or not, a shot to a row.

        A shot that no errors make gets zeros.
        """
        return Matrix(self._decoder.predict(self._shots(shots, limits), limits))

    def _shots(self, shots: Any, limits: Options) -> _native.Matrix:
        if is_file(shots):
            return _native.MatrixFile.shots(path_or_bytes(shots), self.detectors, limits)
        return native_matrix(shots, limits, self.detectors)

    def __repr__(self) -> str:
        return f"<Decoder of {self.detectors} detectors>"


def _decoding(fields: dict[str, Any]) -> Decoding:
    if fields["observables"] is not None:
        fields["observables"] = list(map(int, fields["observables"]))
    return Decoding(**fields)


class SinterDecoder:
    """The `Decoder` for sinter's `custom_decoders`, with equal errors merged.

    Args:
        seconds_per_shot: What a batch may take for each of its shots. The hard ones get what the
            easy ones leave, and the best that was found by then.
    """

    def __init__(self, seconds_per_shot: float = 0.01) -> None:
        self.seconds_per_shot = seconds_per_shot

    def compile_decoder_for_dem(self, *, dem: Any) -> Any:
        """Prepare a model, as sinter asks of each decoder."""
        return _CompiledForSinter(Decoder(dem, merge=True), self.seconds_per_shot)


class _CompiledForSinter:
    def __init__(self, decoder: Decoder, seconds_per_shot: float) -> None:
        self.decoder = decoder
        self.seconds_per_shot = seconds_per_shot

    def decode_shots_bit_packed(self, *, bit_packed_detection_event_data: Any) -> Any:
        import numpy  # type: ignore[import-not-found, unused-ignore]

        packed = bit_packed_detection_event_data
        shots = _native.from_packed(len(packed), self.decoder.detectors, packed.tobytes())
        # sinter has a process for each core already.
        flips = self.decoder.predict(shots, jobs=1, time_limit=self.seconds_per_shot * len(packed))
        return numpy.packbits(numpy.asarray(flips), axis=1, bitorder="little")
