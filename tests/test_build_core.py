"""The step that cuts Python out of Cython's output refuses what it cannot keep whole."""

import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLAIN = "cdef double twice(double x) noexcept nogil:\n    return 2 * x\n"


@pytest.fixture
def build_core(monkeypatch):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    monkeypatch.syspath_prepend(ROOT / "src_cython")
    return importlib.import_module("build_core")


@pytest.fixture
def translate(build_core, tmp_path):
    from Cython.Compiler.Main import compile as run_cython

    def translation(text):
        (tmp_path / "trial.pyx").write_text("from libc.math cimport floor\n" + text)
        return Path(run_cython(str(tmp_path / "trial.pyx"), cplus=True).c_file).read_text("utf-8")

    return translation


def test_moved_markers_are_named_with_cythons_version(build_core, translate):
    translation = translate(PLAIN)
    includes, code = build_core.without_python(translation, "trial.pyx")
    assert includes == ["#include <math.h>"]
    assert "twice(double" in code
    for marker in ("Early includes", "type_declarations", "typeinfo", "module_code", "init_module"):
        with pytest.raises(SystemExit, match=rf"what Cython \d.* wrote for trial.pyx.*{marker}"):
            build_core.without_python(translation.replace(marker, "moved"), "trial.pyx")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cdef double over(double x) noexcept nogil:\n    return 1 / x\n", "PyExc_ZeroDivision"),
        ("cdef double HALF = 0.5\n" + PLAIN, "sets a variable outside any function"),
    ],
)
def test_a_source_that_needs_python_is_refused(build_core, translate, text, message):
    with pytest.raises(SystemExit, match=message):
        build_core.without_python(translate(text), "trial.pyx")


def test_the_manual_asks_for_the_cython_that_the_build_allows():
    lines = (ROOT / "pyproject.toml").read_text().splitlines()
    [line] = [line for line in lines if line.startswith("requires =")]
    [bounds] = [word for word in line.split('"') if word.startswith("Cython")]
    assert "<" in bounds
    assert f'"{bounds}"' in (ROOT / "docs" / "c-library.md").read_text("utf-8")
