"""Matrices beside numpy and scipy: their files, their operators and their indexing."""

import io
import zipfile

import numpy as np
import pytest
import scipy.sparse

import moonring
from moonring import xor


def bits(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 2, shape)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "<u4", "<i8", "f2", "f4", ">f8"])
def test_what_numpy_saves_is_read(tmp_path, dtype):
    for shape in [(0, 3), (3, 0), (7, 9), (2, 70_000)]:
        for array in (bits(shape).astype(dtype), np.asfortranarray(bits(shape).astype(dtype))):
            np.save(tmp_path / "a.npy", array)
            np.savez_compressed(tmp_path / "a.npz", array)
            assert xor.read(tmp_path / "a.npy") == xor.read(tmp_path / "a.npz") == xor.Matrix(array)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "bsr", "dia"])
def test_what_scipy_saves_is_read(tmp_path, layout):
    array = np.kron(bits((4, 3)), [[1, 0, 1], [1, 1, 1]])
    for kind, dtype in [(scipy.sparse.csr_matrix, "u1"), (scipy.sparse.csr_array, "f8")]:
        for compressed in (False, True):
            sparse = kind(array.astype(dtype)).asformat(layout)
            scipy.sparse.save_npz(tmp_path / "a.npz", sparse, compressed)
            assert xor.read(tmp_path / "a.npz").tolist() == array.tolist()


def test_what_is_saved_is_loaded(tmp_path):
    for shape in [(0, 3), (3, 0), (70, 600)]:
        matrix = xor.Matrix(bits(shape))
        matrix.save(tmp_path / "a.npy")
        matrix.save(tmp_path / "a.npz")
        assert np.array_equal(np.load(tmp_path / "a.npy"), bits(shape))
        assert np.array_equal(scipy.sparse.load_npz(tmp_path / "a.npz").toarray(), bits(shape))
        assert np.array_equal(matrix.to_sparse().toarray(), bits(shape))


def test_bad_arrays_are_refused(tmp_path):
    path = tmp_path / "a.npz"
    twice = scipy.sparse.coo_matrix(([1, 1], ([0, 0], [1, 1])))
    for save, said in [
        (lambda: np.savez(path, np.array([[1, None]])), "pickled"),
        (lambda: np.savez(path, np.array([[1, 0], [2, 0]]).T), "row 1, column 2 is not 0 or 1"),
        (lambda: np.savez(path, np.zeros((2, 2, 2))), "2 dimensions, not 3"),
        (lambda: np.savez(path, np.zeros((2, 2), complex)), "the type `<c16`"),
        (lambda: np.savez(path, hx=[[1]], hz=[[1]]), "2 arrays, `hx`.* `hz`"),
        (lambda: scipy.sparse.save_npz(path, twice), "row 1, column 2 is not 0 or 1"),
    ]:
        save()
        with pytest.raises(moonring.Error, match=said):
            xor.read(path)


def test_an_array_that_unpacks_past_the_limit_is_refused_from_its_header(tmp_path):
    header = io.BytesIO()
    fields = {"descr": "|u1", "fortran_order": False, "shape": (10**6, 10**6)}
    np.lib.format.write_array_header_1_0(header, fields)
    with zipfile.ZipFile(tmp_path / "a.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.npy", header.getvalue())
    with pytest.raises(moonring.Exhausted, match="memory"):
        xor.read(tmp_path / "a.npz", memory_limit=10)


def test_what_numpy_prints_is_read():
    array = bits((3, 90))
    for text in (str(array), repr(array.astype("u1")), str(array * 1.0), str(array == 1)):
        assert xor.read(text) == xor.Matrix(array)
    assert xor.read(str(array[0])) == xor.Matrix(array[:1])


def test_an_assumption_is_an_error_unless_it_is_accepted():
    with pytest.raises(moonring.Error, match=r"taken as the size.*assume=True"):
        xor.rank("1\n0\n")
    assert xor.rank("1\n0\n", assume=True) == 0
    with pytest.raises(moonring.Error, match="taken as the size"):
        xor.read("1\n0\n", strict=True)


def test_operators_are_over_gf2_from_either_side():
    a, b, c = bits((9, 9), 1), bits((9, 9), 2), bits((4, 9), 3)
    matrix = xor.Matrix(b)
    assert c @ matrix == c.tolist() @ matrix == xor.Matrix(c @ b % 2)
    assert c[0] @ matrix == (c[0] @ b % 2).tolist()
    assert a + matrix == matrix + a == a ^ matrix == matrix ^ xor.Matrix(a) == xor.Matrix(a ^ b)
    in_place = a.copy()
    in_place += matrix
    assert np.array_equal(in_place, a ^ b)
    assert np.sum(matrix) == b.sum()
    assert np.array_equal(a * matrix, a * b)
    with pytest.raises(moonring.Error, match="cannot add 9 x 9 and 4 x 9"):
        matrix + c


def test_numpy_and_scipy_never_work_over_the_integers_unasked():
    a, b = bits((9, 9), 1), bits((9, 9), 2)
    matrix = xor.Matrix(b)
    assert np.dot(a, matrix) == xor.Matrix(a @ b % 2)
    assert np.dot(matrix, a[0]) == (b @ a[0] % 2).tolist()
    for other in a[0], a[:1], a[:, :1], np.uint8(1):
        assert other + matrix == matrix + other == other - matrix == xor.Matrix(other ^ b)
    assert a[0].tolist() + matrix == xor.Matrix(a[0] ^ b)
    for call in np.inner, np.tensordot, np.linalg.solve, lambda a, m: scipy.sparse.csr_array(a) @ m:
        with pytest.raises(TypeError, match="the integers"):
            call(a, matrix)
    with pytest.raises(TypeError, match="GF"):
        np.linalg.matrix_rank(matrix)
    assert np.array_equal(np.vstack([a, matrix]), np.vstack([a, b]))
    assert np.array_equal(scipy.sparse.csr_array(matrix).toarray(), b)


def test_flat_bits_are_one_row_or_an_error():
    checks, row = [[1, 1, 0, 0], [0, 0, 1, 1]], [0, 0, 1, 0]
    for flat in row, tuple(row), np.array(row), np.array(row, bool):
        assert xor.distance(checks, observables=flat).witness == [2, 3]
    assert xor.Matrix(np.array(row)).shape == (1, 4)
    assert xor.Matrix(row, columns=4).shape == (4, 4)
    with pytest.raises(moonring.Error, match="could be one row"):
        xor.kernel(row)
    with pytest.raises(moonring.Error, match="is 2, not 0 or 1"):
        xor.distance(checks, observables=np.array([0, 2, 1, 0]))


def test_indexing_and_stacking_agree_with_numpy():
    array = bits((6, 600))
    matrix = xor.Matrix(array)
    mask = array[:, 0] == 1
    for index in np.s_[1:4], np.s_[::-2, 500:530], np.s_[:, [3, -1]], [5, 0], mask, np.s_[:0, :7]:
        assert matrix[index] == xor.Matrix(array[index])
    for index in np.s_[:, 513], np.s_[-1, 5:9], np.int64(2), np.s_[2, 3]:
        assert matrix[index] == array[index].tolist()
    assert xor.vstack([matrix, array[:2]]) == xor.Matrix(np.vstack([array, array[:2]]))
    assert xor.hstack([array[:, :3], matrix]) == xor.Matrix(np.hstack([array[:, :3], array]))
    for stack in (xor.vstack, xor.hstack):
        with pytest.raises(moonring.Error, match="cannot put"):
            stack([matrix, ["1"]])


def test_a_target_is_as_long_as_the_rows():
    for rows in (["110", "011"], np.array([[1, 1, 0], [0, 1, 1]]), xor.Matrix(["110", "011"])):
        assert xor.subset(rows, "101").indices == [0, 1]
        with pytest.raises(moonring.Error, match="a length of 2, but the rows have 3"):
            xor.subset(rows, [1, 1])
