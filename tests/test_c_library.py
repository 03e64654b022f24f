"""libgevcore from programs that have no Python. test_capi.py checks each function in detail."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from outsider import ROOT, assert_prints_its_promises, run, run_script, write_examples

import gevcore
from bench.accuracy.builds import ufunc
from gevcore import _dispatch
from gevcore._catalogue import FUNCTIONS, SUPPORT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses the GNU tools")
LIBRARY, INCLUDE = _dispatch.LIBRARY, Path(gevcore.get_include())
HERE = {"PYTHONPATH": str(ROOT)}
FLAGS = f"-I{INCLUDE}", f"-L{LIBRARY.parent}", f"-Wl,-rpath,{LIBRARY.parent}", "-lgevcore"
ROWS, N = [*FUNCTIONS, SUPPORT], 70


def test_it_exports_what_its_header_declares_and_nothing_else(tmp_path):
    header = (INCLUDE / "libgevcore.h").read_text()
    declared = set(re.findall(r"^GEVCORE_EXPORT [^(]*?(\w+)\(", header, re.M))
    exported = run("nm", "-D", "--defined-only", "--format=posix", LIBRARY, cwd=tmp_path)
    assert "gevcore_gamma_upper" in declared
    assert {line.split()[0] for line in exported.splitlines()} == declared


def test_it_needs_only_the_c_library(tmp_path):
    needed = re.findall(r"NEEDED.*\[(\w+)", run("readelf", "-d", LIBRARY, cwd=tmp_path))
    assert "libc" in needed
    assert set(needed) <= {"libc", "libm", "ld"}
    assert "Py" not in run("nm", "-D", LIBRARY, cwd=tmp_path)


@pytest.mark.parametrize("language", ["-xc -std=c99", "-xc++ -std=c++11"])
def test_the_header_is_plain_c(language, tmp_path):
    strict = "-fsyntax-only", "-pedantic", "-Wall", "-Wextra", "-Werror"
    (tmp_path / "main.c").write_text("#include <libgevcore.h>\n" * 2)
    run("cc", *language.split(), *strict, f"-I{INCLUDE}", "main.c", cwd=tmp_path)


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_may_include_both_headers(order, tmp_path):
    includes = ["#include <gevcore.h>\n", "#include <libgevcore.h>\n"][::order]
    use = "void *f(gevcore_api *t) { t->cdf = gevcore_cdf; return t->plan_new(GEVCORE_LOG, 0); }"
    (tmp_path / "main.c").write_text("".join(includes) + use)
    folders = f"-I{sysconfig.get_path('include')}", f"-I{INCLUDE}"
    run("cc", "-fsyntax-only", "-Werror", *folders, "main.c", cwd=tmp_path)


@pytest.fixture(scope="module")
def every_function(tmp_path_factory):
    """A program that reads three rows of numbers, and writes every function's results on them.

    It does so before `main`, and while rounding downward.
    """
    calls = []
    for row in ROWS:
        inputs = [f"in[{k}], 1" for k in range(len(row.arguments))]
        outputs = [f"out[{k}]" for k in range(len(row.outputs))]
        calls.append(f"gevcore_{row.symbol}_array({N}, {', '.join(inputs + outputs)});")
        calls.append(f"fwrite(out, sizeof out[0], {len(outputs)}, stdout);")
    folder = tmp_path_factory.mktemp("program")
    (folder / "main.c").write_text(f"""
        #include <fenv.h>
        #include <libgevcore.h>
        #include <stdio.h>
        static double in[3][{N}], out[16][{N}];
        __attribute__((constructor)) static void early(void) {{
            fesetround(FE_DOWNWARD);
            if (fread(in, sizeof in, 1, stdin)) {{ {" ".join(calls)} }}
        }}
        int main(void) {{ return fegetround() != FE_DOWNWARD; }}
    """)
    run("cc", "main.c", *FLAGS, "-lm", "-o", "main", cwd=folder)
    return folder / "main"


@pytest.mark.parametrize("isa", [*_dispatch.AVAILABLE, "", "unknown"])
def test_a_program_gets_the_bits_of_each_builds_ufuncs(every_function, isa):
    data = np.sort(np.random.default_rng(0).exponential(1, (3, N)), 0)
    build = isa if isa in _dispatch.AVAILABLE else _dispatch.AVAILABLE[0]
    expected = [ufunc(build, row.symbol)(*data[: len(row.arguments)]) for row in ROWS]
    written = subprocess.check_output(
        every_function, input=data.tobytes(), env={"GEVCORE_ISA": isa}
    )
    np.testing.assert_array_equal(np.frombuffer(written).reshape(-1, N), np.vstack(expected))


@pytest.mark.parametrize("script", ["with_cc.sh", "with_cmake.sh"])
def test_the_manuals_program(script, tmp_path):
    if "cmake" in script:
        pytest.importorskip("cmake")
    write_examples("c-library.md", tmp_path)
    assert_prints_its_promises(tmp_path / "main.c", run_script(script, tmp_path, **HERE))


@pytest.mark.parametrize(
    ("version", "found"), [("0.1", True), ("0.1...<99", True), ("99", False), ("0...<0.2", False)]
)
def test_cmake_checks_the_version(version, found, tmp_path):
    pytest.importorskip("cmake")
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.19)\nproject(example NONE)\n"
        f"find_package(gevcore {version} REQUIRED)"
    )
    # A build tool such as scikit-build-core gives CMake only the folder that holds the packages.
    command = sys.executable, "-m", "cmake", ".", f"-DCMAKE_PREFIX_PATH={INCLUDE.parents[1]}"
    printed = run(*command, cwd=tmp_path, check=found)
    assert found or f"version: {gevcore.__version__}" in printed


def test_the_flags_survive_a_space_in_the_path(tmp_path):
    shutil.copytree(INCLUDE.parent, tmp_path / "my packages" / "gevcore")
    write_examples("c-library.md", tmp_path)
    script = tmp_path / "with_cc.sh"
    script.write_text("eval " + script.read_text())
    printed = run_script(script, tmp_path, PYTHONPATH=str(tmp_path / "my packages"))
    assert_prints_its_promises(tmp_path / "main.c", printed)
    assert "my packages" in run("readelf", "-d", "main", cwd=tmp_path)


def test_config_with_no_option_says_which_there_are(run_python):
    assert "one of --cflags, --libs" in run_python("-m", "gevcore.config", check=False).stderr
