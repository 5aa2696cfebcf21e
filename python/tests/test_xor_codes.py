"""Code distance, logical operators and decoding."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import moonring
from moonring import xor

HAMMING = ["1010101", "0110011", "0001111"]


def bicycle(across, down):
    x = np.kron(np.roll(np.eye(across, dtype=int), 1, 1), np.eye(down, dtype=int))
    y = np.kron(np.eye(across, dtype=int), np.roll(np.eye(down, dtype=int), 1, 1))
    a, b = x @ x @ x + y + y @ y, y @ y @ y + x + x @ x
    return np.hstack([a, b]), np.hstack([b.T, a.T])


def test_the_distance_of_a_css_code():
    hx, hz = bicycle(12, 6)
    found = xor.distance(scipy.sparse.csr_matrix(hx), hz, css=True)
    assert (found.distance, found.proved, found.lower_bound) == (12, True, 12)
    assert pickle.loads(pickle.dumps(found)) == found
    checks, trivial = (hz, hx) if found.swapped else (hx, hz)
    logicals = xor.kernel(trivial, modulo=checks)
    assert logicals.shape == (12, 144)
    assert not (checks[:, found.witness].sum(1) % 2).any()
    assert (np.asarray(logicals)[:, found.witness].sum(1) % 2).any()
    assert xor.distance(checks, observables=logicals).distance == 12
    assert xor.distance(hx).distance == 6


def test_the_command_gives_the_same(command):
    model = "examples/xor/repetition.dem"
    [printed] = command(f"xor distance {model}")
    assert printed.items() <= xor.distance(model).to_dict().items()
    assert xor.distance(Path(model).read_text()).distance == 3


def test_no_word_and_no_time():
    assert not xor.distance(["10", "01"])
    hard = np.random.default_rng(0).integers(0, 2, (150, 300))
    found = xor.distance(hard, time_limit=0.05)
    assert (found.proved, found.reason) == (False, "time")
    assert found.lower_bound < found.distance == len(found.witness)
    assert xor.distance(hard, stop_at=55, seed=3).distance <= 55


def test_bad_codes():
    with pytest.raises(moonring.Error, match="row 1 of the first matrix and row 2 of the second"):
        xor.distance(["110"], ["110", "011"], css=True)
    with pytest.raises(moonring.Error, match="have 3 columns, but those of the second have 2"):
        xor.distance(["110"], xor.Matrix(["11"]))
    with pytest.raises(TypeError, match="second matrix"):
        xor.distance(HAMMING, css=True)


def test_decoding_one_syndrome_or_many():
    hx, _ = bicycle(12, 6)
    errors = np.zeros((144, 3), int)
    errors[[5, 70, 100], 0] = errors[[1, 143], 2] = 1
    many = xor.solve(hx, hx @ errors % 2, fewest=True)
    assert (many.solution, many.weight) == (xor.Matrix(errors), [3, 0, 2])
    assert many.fewest == [True] * 3
    one = xor.solve(hx, hx @ errors[:, 0] % 2, fewest=True, seed=1)
    assert (one.solution, one.weight, one.fewest) == (errors[:, 0].tolist(), 3, True)
    refuted = xor.solve(["11", "11"], "10", fewest=True)
    assert (refuted.certificate, refuted.weight) == ([0, 1], None)
    with pytest.raises(moonring.Error, match="has 2 bits, but the matrix has 3 rows"):
        xor.solve(HAMMING, "10", fewest=True)


def test_decoding_a_model_by_count_is_warned_of_and_reads_shots_by_lines(tmp_path):
    model = "error(0.1) D0 L0\nerror(0.1) D0 D1\nerror(0.1) D1 D2\nerror(0.1) D2\n"
    (tmp_path / "shots.01").write_text("110\n000\n000\n")
    with pytest.warns(UserWarning, match="probabilities"):
        found = xor.solve(model, tmp_path / "shots.01", fewest=True)
    assert found.solution.T.to_strings() == ["0100", "0000", "0000"]
