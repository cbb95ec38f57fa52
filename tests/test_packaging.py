import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
DEVELOPERS_PAGE = "docs/developers/testing.md"
FOLDERS = ["app", "core", "patterns", "resources", "tilings"]


def source_files():
    paths = (path.relative_to(ROOT) for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    manual = [path for path in ROOT.glob("docs/*/*") if path.parent.name != "developers"]
    return [
        path
        for path in (*paths, *(path.relative_to(ROOT) for path in manual))
        if (ROOT / path).is_file() and "__pycache__" not in path.parts and path.name[0] != "."
    ]


def test_pyproject_lists_every_package():
    folders = {path.parent.parts for path in source_files() if path.suffix == ".py"}
    assert set(PROJECT["tool"]["setuptools"]["packages"]) == {
        ".".join(["tessellife", *parts]) for parts in (*folders, ["docs"])
    }


def test_the_wheel_holds_every_source_and_data_file_and_nothing_else(tmp_path):
    """Built from a copy, since leftovers of an earlier build could hide a missing file."""
    copy = tmp_path / "source"
    for path in (*source_files(), "pyproject.toml", "README.md", "LICENSE", DEVELOPERS_PAGE):
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, copy / path)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", "source"]
    subprocess.run(build, cwd=tmp_path, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name for name in names if ".dist-info/" not in name} == {
        f"tessellife/{path.as_posix()}" for path in source_files()
    }
    assert any(name.endswith("/LICENSE") for name in names)


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [
        ("darwin", "x86_64", "0.62.1"),
        ("darwin", "arm64", "0.68.1"),
        ("linux", "x86_64", "0.68.1"),
        ("win32", "AMD64", "0.68.1"),
    ],
)
def test_only_intel_macs_are_held_to_the_last_numba_with_a_wheel_for_them(system, machine, newest):
    environment = {"sys_platform": system, "platform_machine": machine}
    allowed = ["0.61.0", "0.62.1", "0.63.0", "0.68.1"]
    for each in map(Requirement, PROJECT["project"]["dependencies"]):
        if each.name == "numba" and (not each.marker or each.marker.evaluate(environment)):
            allowed = list(each.specifier.filter(allowed))
    assert allowed[-1] == newest


def test_ci_holds_every_dependency_at_its_lower_bound():
    printed = subprocess.check_output([sys.executable, ROOT / ".ci/lowest_versions.py"], text=True)
    pins = {(pin.name, str(pin.specifier)) for pin in map(Requirement, printed.splitlines())}
    extras = PROJECT["project"]["optional-dependencies"].values()
    lines = [line for group in (PROJECT["project"]["dependencies"], *extras) for line in group]
    for each in map(Requirement, lines):
        bounds = [bound.version for bound in each.specifier if bound.operator == ">="]
        assert each.marker or (each.name, f"=={max(bounds, key=Version)}") in pins
