import pytest
from kept_tabs import BLINKER

from tessellife.patterns import save


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def file(tmp_path):
    save(BLINKER, tmp_path / "a.rle")
    return tmp_path / "a.rle"


@pytest.fixture
def start_again(start_window):
    def start(*paths, **options):
        user = start_window(**options)
        first = user.workspace.tab
        user.window.reopen_last_tabs(paths)
        user.wait_until(lambda: user.workspace.tab is not first)
        user.settle()
        return user

    return start
