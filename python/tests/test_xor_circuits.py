import itertools
import json
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse
import stim

from moonring import Error, xor

MODEL = "error(0.2) D0 L0\nerror(0.2) D1\nerror(0.001) D0 D1\ndetector D2\n"


def circuit(kind="surface_code:rotated_memory_x", distance=3, noise=0.01):
    return stim.Circuit.generated(
        kind, distance=distance, rounds=distance, after_clifford_depolarization=noise
    )


@pytest.mark.parametrize("distance", [3, 5, 7])
def test_the_distance_of_a_circuit_is_stims(distance):
    surface = circuit(distance=distance)
    found = xor.distance(surface)
    assert (found.distance, found.proved) == (len(surface.shortest_graphlike_error()), True)
    model = surface.detector_error_model().flattened()
    errors = [line for line in model if line.type == "error"]
    flipped = set()
    for column in found.witness:
        flipped ^= set(map(str, errors[column].targets_copy()))
    assert flipped == {"L0"}


def test_a_circuits_file_is_told_how_to_become_a_model(tmp_path):
    circuit().to_file(tmp_path / "memory.stim")
    for work in (xor.distance, xor.Decoder):
        with pytest.raises(Error, match="stim analyze_errors"):
            work(tmp_path / "memory.stim")


def test_pauli_strings_in_each_form():
    strings = ["XZZXI", "IXZZX", "XIXZZ", "ZXIXZ"]
    for code in (strings, "\n".join(strings), list(map(stim.PauliString, strings))):
        found = xor.distance(code, count=True)
        assert (found.distance, found.count) == (3, 30)
        operator = stim.PauliString(found.operator)
        assert operator.pauli_indices() == found.witness
        assert all(operator.commutes(stim.PauliString(string)) for string in strings)
    with pytest.raises(Error, match="1 and 2 do not commute"):
        xor.distance(["XI", "ZI"])


def test_a_shot_in_each_form():
    decoder = xor.Decoder(MODEL)
    for shot in ("110", [1, 1, 0], np.array([1.0, 1, 0]), np.array([0, 1, 1], bool)[::-1]):
        found = decoder.decode(shot)
        assert (found.errors, found.observables, found.proved) == ([0, 1], [1], True)
        assert found.cost == pytest.approx(2 * math.log(4))
    assert not decoder.decode("001")
    for wrong in ("11", np.array([2, 0, 0], np.uint8), np.array([256, 0, 0]), [[1, 1, 0]]):
        with pytest.raises(Error):
            decoder.decode(wrong)
    with pytest.raises(Error, match="no probabilities"):
        xor.Decoder(["11"])


def test_the_command_gives_the_same_fields(tmp_path):
    (tmp_path / "model.dem").write_text(MODEL)
    shots = list(itertools.product([0, 1], repeat=3))
    (tmp_path / "shots.b8").write_bytes(np.packbits(shots, axis=1, bitorder="little").tobytes())
    command = [sys.executable, "-m", "moonring", "xor", "decode", "model.dem", "--json"]
    done = subprocess.run([*command, "--shots", "shots.b8"], cwd=tmp_path, capture_output=True)
    answers = xor.Decoder(MODEL).decode_batch(tmp_path / "shots.b8")
    assert answers == xor.Decoder(MODEL).decode_batch(shots)
    assert (done.returncode, len(answers)) == (1, 8)
    for line, answer in zip(map(json.loads, done.stdout.splitlines()), answers):
        line["observables"] = line["observables"] and list(map(int, line["observables"]))
        assert line == answer.to_dict()


def test_no_shot_costs_more_than_the_errors_that_made_it():
    model = circuit("color_code:memory_xyz", 5, 0.004).detector_error_model().flattened()
    shots, _, errors = model.compile_sampler(seed=1).sample(100, return_errors=True)
    chances = np.array([line.args_copy()[0] for line in model if line.type == "error"])
    decoder = xor.Decoder(model)
    answers = decoder.decode_batch(shots)
    costs = np.array([answer.cost for answer in answers])
    assert (costs <= errors @ np.log((1 - chances) / chances) + 1e-6).all()
    assert decoder.predict(shots).tolist() == [answer.observables for answer in answers]


def test_the_decoder_for_sinter_takes_and_gives_packed_bits():
    plugged = pickle.loads(pickle.dumps(xor.SinterDecoder()))
    compiled = plugged.compile_decoder_for_dem(dem=stim.DetectorErrorModel(MODEL))
    shots = np.array([[0b011], [0b010], [0]], np.uint8)
    flips = compiled.decode_shots_bit_packed(bit_packed_detection_event_data=shots)
    assert (flips.tolist(), flips.dtype) == ([[1], [0], [0]], np.uint8)


@pytest.mark.parametrize("shape", [(5, 3, 4), (2, 3, 70, 66), (0, 3, 3), (4, 0, 3)])
def test_the_ranks_of_a_stack(shape):
    stack = np.random.default_rng(1).integers(0, 2, shape)
    ranks = xor.rank(stack)
    assert ranks.shape == shape[:-2]
    assert all(ranks[at] == xor.rank(stack[at]) for at in np.ndindex(shape[:-2]))


def test_a_sparse_matrix_too_large_for_bits():
    side = 10**6
    path = scipy.sparse.eye(side, side + 1) + scipy.sparse.eye(side, side + 1, 1)
    matrix = pickle.loads(pickle.dumps(xor.Matrix(path)))
    assert (matrix.to_sparse() != path).nnz == 0
    assert xor.rank(matrix, memory_limit=200) == side
    assert xor.kernel(matrix, memory_limit=200).count_ones() == side + 1
