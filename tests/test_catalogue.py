"""The catalogue, the files generated from it, and the flags that the kernels are compiled with."""

import re
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src_cython"


def test_the_bindings_are_what_the_catalogue_gives(run_python, tmp_path):
    run_python(SOURCE / "generate.py", tmp_path)
    written = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.name for path in written} >= {"capi.pxd", "libgevcore.h", "_ufuncs.py"}
    assert {path.relative_to(ROOT) for path in SOURCE.glob("generated/*.pxi")} <= set(written)
    for path in written:
        assert (ROOT / path).read_text() == (tmp_path / path).read_text(), (
            f"{path} is stale: run python src_cython/generate.py"
        )


@pytest.fixture
def generate_with(run_python, tmp_path):
    """Runs the generator on a copy of the catalogue that has one more function."""

    def generate(module, name):
        shutil.copytree(SOURCE / "bindings", tmp_path / "src_cython" / "bindings")
        shutil.copy(SOURCE / "generate.py", tmp_path / "src_cython")
        text = (ROOT / "gevcore" / "_catalogue.py").read_text()
        row = f"\nFUNCTIONS += (Function({module!r}, {name!r}, _SCORE, 99, 'a trial.'),)"
        (tmp_path / "gevcore").mkdir()
        (tmp_path / "gevcore" / "_catalogue.py").write_text(
            text.replace("\nCATALOGUE = ", row + "\nCATALOGUE = ")
        )
        return run_python(tmp_path / "src_cython" / "generate.py", check=False)

    return generate


def c_names(root):
    return re.findall(
        r"^ +\w+ \*?\(\*(\w+)\)", (root / "gevcore/include/gevcore.h").read_text(), re.M
    )


def test_a_new_modules_c_names_take_its_prefix(generate_with, tmp_path):
    assert generate_with("trial", "cdf").stderr == ""
    added = ["trial_cdf", "trial_cdf_f32", "trial_cdf_array", "trial_cdf_array_f32"]
    assert c_names(tmp_path) == c_names(ROOT) + added
    assert 'cdf = ufunc("trial", "cdf")' in (tmp_path / "gevcore/trial/_ufuncs.py").read_text()


@pytest.mark.parametrize(
    ("module", "name", "message"),
    [
        ("gev", "cdf", "two rows for gev.cdf"),
        ("special", "cdf", "C names twice: cdf, "),
        ("gamma", "upper", "C names twice: gamma_upper, "),
        ("ei", "gradient", "C names twice: ei_gradient\n"),
        ("gev", "cdf_array", "C names twice: cdf_array, "),
        ("gev", "fit", "C names twice: fit\n"),
    ],
)
def test_a_name_that_is_taken_is_refused(module, name, message, generate_with, tmp_path):
    assert message in generate_with(module, name).stderr
    assert not (tmp_path / "gevcore" / "include").exists()


def compile_lanes(before, after=()):
    """Compiles lanes.h with the build's flags, between inherited ones and any others."""
    compiler = sysconfig.get_config_var("CXX").split()
    version = subprocess.check_output([*compiler, "--version"], text=True)
    family = "gcc" if "Free Software Foundation" in version else "clang"
    flags = runpy.run_path(str(SOURCE / "build_settings.py"))["core_flags"]("_scalar_64", family)
    command = [*compiler, "-fsyntax-only", "-xc++", f"-I{SOURCE}", *before, *flags, *after]
    command += ["-include", SOURCE / "core" / "prelude.h"]
    return subprocess.run([*command, SOURCE / "lanes" / "lanes.h"], capture_output=True, text=True)


@pytest.mark.skipif(not sysconfig.get_config_var("CXX"), reason="needs gcc or clang")
@pytest.mark.parametrize("flag", ["-ffast-math", "-Ofast", "-ffinite-math-only"])
def test_relaxed_arithmetic_is_overridden_or_refused(flag):
    assert compile_lanes([flag]).returncode == 0
    survivor = "-ffast-math" if flag == "-Ofast" else flag
    assert "gevcore needs strict IEEE arithmetic" in compile_lanes([], [survivor]).stderr
