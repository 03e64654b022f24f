"""The generated files, and the flags that the kernels are compiled with."""

import runpy
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src_cython"


def test_the_bindings_are_what_the_catalogue_gives(run_python, tmp_path):
    run_python(SOURCE / "generate.py", tmp_path)
    written = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.name for path in written} >= {"capi.pxd", "gevcore.h", "_ufuncs.py"}
    assert {path.relative_to(ROOT) for path in SOURCE.glob("generated/*.pxi")} <= set(written)
    for path in written:
        assert (ROOT / path).read_text() == (tmp_path / path).read_text(), (
            f"{path} is stale: run python src_cython/generate.py"
        )


def compile_lanes(before, after=()):
    """Compiles lanes.h with the build's flags, between inherited ones and any others."""
    compiler = sysconfig.get_config_var("CXX").split()
    version = subprocess.check_output([*compiler, "--version"], text=True)
    family = "gcc" if "Free Software Foundation" in version else "clang"
    flags = runpy.run_path(str(SOURCE / "build_settings.py"))["compiler_flags"](
        "_scalar_64", family
    )
    command = [*compiler, "-fsyntax-only", "-xc++", f"-I{SOURCE}", *before, *flags, *after]
    return subprocess.run([*command, SOURCE / "lanes" / "lanes.h"], capture_output=True, text=True)


@pytest.mark.skipif(not sysconfig.get_config_var("CXX"), reason="needs gcc or clang")
@pytest.mark.parametrize("flag", ["-ffast-math", "-Ofast", "-ffinite-math-only"])
def test_relaxed_arithmetic_is_overridden_or_refused(flag):
    assert compile_lanes([flag]).returncode == 0
    survivor = "-ffast-math" if flag == "-Ofast" else flag
    assert "gevcore needs strict IEEE arithmetic" in compile_lanes([], [survivor]).stderr
