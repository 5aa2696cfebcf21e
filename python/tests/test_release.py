"""What a release pickled opens whole."""

import hashlib
import io
import pickle
from pathlib import Path

import moonring

HERE = Path(__file__).parent


def test_every_field_of_a_pickled_result_comes_back():
    stored = (HERE / "version-1.pickle").read_bytes()
    assert hashlib.sha256(stored).hexdigest().startswith("65865c23506fcdaa"), "not the release's"
    checked = []

    class Checker(pickle.Unpickler):
        def find_class(self, module, name):
            restore = super().find_class(module, name)

            def restore_and_check(version, tag, data):
                made = restore(version, tag, data)
                if hasattr(made, "to_dict"):
                    assert {field: getattr(made, field) for field in data} == data, tag
                    checked.append(tag)
                return made

            return restore_and_check

    Checker(io.BytesIO(stored)).load()
    assert len(set(checked)) == 21


def test_pickled_games_and_errors():
    custom, bad, missing, exhausted = pickle.loads((HERE / "release.pickle").read_bytes())
    assert custom.grundy(5) == 5
    assert (type(bad), bad.line, bad.column) == (moonring.Error, 0, 1)
    assert (type(missing), missing.file) == (moonring.FileError, "nowhere.txt")
    assert (type(exhausted), exhausted.reason) == (moonring.Exhausted, "max-heap")
