"""Large codes and circuits beside `ldpc`, Stim, Tesseract, PyMatching and `binar`, on one thread.

    pip install . --group bench && python peers/python/codes.py FOLDER [WORD...]

FOLDER holds the `.dem` files of the circuits. The words choose among the tables. Both sides of a
row run in turn in this process, by processor time, and their answers are compared.
"""

from __future__ import annotations

import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
import stim

from moonring import xor

RANDOM = np.random.default_rng(1)


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def shown(seconds: float) -> str:
    scale, unit = next(it for it in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * it[0] >= 0.3)
    return f"{seconds * scale:.3g} {unit}"


def row(name: str, ours: float, theirs: float | None = None, remark: str = "") -> None:
    beside = f"{shown(theirs)} | {theirs / ours:.3g}" if theirs else " | "
    print(f"| {name} | {shown(ours)} | {beside} | {remark} |", flush=True)


def from_ones(rows: Any, columns: Any) -> Any:
    matrix = scipy.sparse.csr_matrix((np.ones(len(rows), np.uint8), (rows, columns)))
    matrix.data %= 2
    matrix.eliminate_zeros()
    return matrix


def toric(side: int) -> Any:
    cells = np.arange(side * side)
    across, down = cells // side * side + (cells + 1) % side, (cells + side) % len(cells)
    edges = [cells, across, len(cells) + cells, len(cells) + down]
    return from_ones(np.tile(cells, 4), np.concatenate(edges))


def surface(distance: int, rounds: int) -> stim.Circuit:
    return stim.Circuit.generated(
        "surface_code:rotated_memory_z",
        distance=distance,
        rounds=rounds,
        after_clifford_depolarization=1e-3,
        after_reset_flip_probability=1e-3,
        before_measure_flip_probability=1e-3,
        before_round_data_depolarization=1e-3,
    )


def model_of(name: str) -> stim.DetectorErrorModel:
    if name == "surface7":
        return surface(7, 7).detector_error_model()
    return stim.DetectorErrorModel.from_file(Path(sys.argv[1], f"{name}.dem"))


def solving() -> None:
    from ldpc.mod2 import PluDecomposition

    for side in (224, 707):
        checks = toric(side)
        side_bits = checks @ RANDOM.integers(0, 2, checks.shape[1], np.uint8) % 2
        found, ours = timed(xor.solve, checks, side_bits, jobs=1)
        assert np.array_equal(checks @ np.array(found.solution) % 2, side_bits)
        plu, theirs = timed(PluDecomposition, checks)
        theirs += timed(plu.lu_solve, side_bits)[1]
        row(f"solve the toric code of {checks.shape[1]:,} columns, beside ldpc", ours, theirs)


def ranks() -> None:
    checks = toric(707)
    rows, columns = checks.shape
    mixed = checks[RANDOM.permutation(rows)][:, RANDOM.permutation(columns)]
    ends = RANDOM.permutation(3 * 10**6)
    regular = from_ones(ends // 6, np.arange(3 * 10**6) // 3)
    for name, matrix in [("toric", checks), ("toric, shuffled", mixed), ("(3,6)", regular)]:
        rank, ours = timed(xor.rank, matrix, jobs=1)
        row(f"rank of 10^6 columns: {name}", ours, remark=f"rank {rank} of {matrix.shape[0]}")


def distances() -> None:
    for name in ("midout5", "midout9", "superdense5", "superdense7", "bb72"):
        found, ours = timed(xor.distance, Path(sys.argv[1], f"{name}.dem"), jobs=1)
        assert found.proved
        row(f"distance of {name}", ours, remark=f"{found.distance}")


def memory_experiment() -> None:
    model = surface(11, 1000).detector_error_model(decompose_errors=True)
    found, ours = timed(xor.distance, model, jobs=1)
    errors, theirs = timed(model.shortest_graphlike_error)
    assert (found.distance, found.proved) == (len(errors), True)
    row("distance of surface 11 over 1,000 rounds, beside Stim", ours, theirs)


def decoding() -> None:
    from tesseract_decoder.tesseract import TesseractConfig

    for name, count in [
        ("surface7", 500),
        ("midout5", 2000),
        ("superdense5", 500),
        ("superdense7", 60),
    ]:
        model = model_of(name)
        shots = model.compile_sampler(seed=2).sample(count)[0]
        decoder = xor.Decoder(model, merge=True)
        # A beam as wide as the model is none. With no beam, one order of the detectors is enough.
        order = list(range(model.num_detectors))
        config = TesseractConfig(dem=model, det_beam=len(order), det_orders=[order])
        peer = config.compile_decoder()
        found, batch = timed(decoder.decode_batch, shots, jobs=1)
        single = timed(list, map(decoder.decode, shots))[1]
        theirs, cheaper = 0.0, 0
        for shot, answer in zip(shots, found):
            errors, seconds = timed(peer.decode_to_errors, shot)
            theirs += seconds
            cost = np.inf if peer.low_confidence_flag else peer.cost_from_errors(errors)
            assert answer.proved
            assert answer.cost < cost + 1e-6
            cheaper += answer.cost < cost - 1e-6
        remark = f"{shown(single / count)} by single calls; cheaper for {cheaper} of {count}"
        row(f"a shot of {name}, beside Tesseract", batch / count, theirs / count, remark)


def logical_errors() -> None:
    for name in ("midout9", "bb72"):
        model = model_of(name)
        shots, actual, _ = model.compile_sampler(seed=2).sample(200)
        found, ours = timed(xor.Decoder(model).decode_batch, shots, jobs=1)
        wrong = sum(answer.observables != list(flips) for answer, flips in zip(found, actual))
        proved = sum(answer.proved for answer in found)
        row(f"a shot of {name}", ours / 200, remark=f"{proved} of 200 proved, {wrong} wrong")


def matching() -> None:
    import pymatching

    for distance in (7, 11):
        model = surface(distance, distance).detector_error_model(decompose_errors=True)
        shots = model.compile_sampler(seed=2).sample(1000)[0]
        peer = pymatching.Matching(model)
        peer.decode(shots[0])
        found, ours = timed(xor.Decoder(model, merge=True).decode_batch, shots, jobs=1)
        theirs = timed(peer.decode_batch, shots)[1]
        remark = f"{sum(answer.proved for answer in found)} of 1000 proved"
        row(f"a shot of surface {distance}, beside PyMatching", ours / 1000, theirs / 1000, remark)


def small() -> None:
    import binar

    def best(work: Callable[[], Any]) -> float:
        return min(timeit.repeat(work, timer=time.process_time, number=5000, repeat=7)) / 5000

    bits = RANDOM.integers(0, 2, (20, 20), np.uint8)
    bits[19] = bits[0] ^ bits[1]
    ours, theirs = xor.Matrix(bits), binar.BitMatrix(bits.astype(bool).tolist())
    row("kernel of 20x20, beside binar", best(lambda: xor.kernel(ours)), best(theirs.kernel))
    stack = RANDOM.integers(0, 2, (10**5, 20, 20), np.uint8)
    row("rank of 100,000 matrices of 20x20 in one array", timed(xor.rank, stack, jobs=1)[1])


if __name__ == "__main__":
    print("| work | moonring | peer | ratio | |\n| --- | ---: | ---: | ---: | --- |")
    tables = solving, ranks, distances, memory_experiment, decoding, logical_errors, matching, small
    for table in tables:
        if table.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            table()
