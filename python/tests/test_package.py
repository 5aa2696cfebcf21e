import doctest
import importlib
import importlib.metadata
import inspect
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import moonring

ROOT = Path(__file__).parents[2]
MODULES = ["moonring", *(it.name for it in pkgutil.walk_packages(moonring.__path__, "moonring."))]


def python_blocks():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(block[1], id=f"{page.name}:{line}")


@pytest.mark.parametrize("block", list(python_blocks()))
def test_the_manuals_python(block, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "block.py").write_text(block, encoding="utf-8")
    subprocess.run([sys.executable, "block.py"], cwd=tmp_path, check=True)


def test_the_examples_in_docstrings():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 0


@pytest.mark.parametrize("module", [moonring.maze, moonring.game, moonring.xor])
def test_all_is_listed_and_documented(module):
    assert sorted(module.__all__) == [name for name in dir(module) if not name.startswith("_")]
    assert all(inspect.getdoc(getattr(module, name)) for name in module.__all__)


def test_neither_numpy_nor_scipy_is_imported():
    script = """if True:
        import sys
        from moonring import game, maze, xor
        maze.audit(["0.1"]), game.rig([8, 10]), xor.solve([[1]], [1]), xor.subset([1 << 70], 1)
        assert not {"numpy", "scipy"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_console_script():
    script = shutil.which("moonring", path=sysconfig.get_path("scripts"))
    version = subprocess.run([script, "--version"], capture_output=True, text=True, check=True)
    assert version.stdout.split() == ["moonring", moonring.__version__]
    assert importlib.metadata.version("moonring") == moonring.__version__
    done = subprocess.run([script, "maze", "solve"], input=b"0#1", capture_output=True, check=False)
    assert done.returncode == 1
