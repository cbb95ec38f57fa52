import os
import signal
import tempfile

import pytest

pytest_plugins = ["sampling"]

# Commands read the user's own library, which must not change what a test sees.
_HOME = tempfile.TemporaryDirectory()
os.environ["TESSELLIFE_HOME"] = _HOME.name
# The tests already fill the cores, and idle BLAS threads would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["GOLLY_RULES"] = ""  # nor must an installed Golly, unless a test asks for it
if os.name == "nt":  # where Qt, off screen, finds no font by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_raises():
    """Let Ctrl+C raise even if the tests were started in the background, which ignores it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
