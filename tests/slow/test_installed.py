"""Installs the committed tree as users would, and builds the docs' examples against the wheel."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, cwd, check=True, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=inherited | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == check, result.stdout
    return result.stdout


def new_environment(folder, *requirements, **environment):
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    python = folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "-q", *requirements, cwd=folder, **environment)
    return python


def assert_bench_runs(python, folder):
    arguments = ["--kernel", "loss_gradient", "--size", "1000", "--xi", "0.25"]
    assert "loss_gradient" in run(python, "-m", "gevcore.bench", *arguments, cwd=folder)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run("git", "clone", "-q", ROOT, "clone", cwd=folder)
    run(sys.executable, "-m", "build", "--outdir", folder, "clone", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def python(dist):
    python = new_environment(dist, *dist.glob("*.whl"))
    assert_bench_runs(python, dist)  # with NumPy alone
    run(python, "-m", "pip", "install", "-q", "Cython", "setuptools", "numba", "scipy", cwd=dist)
    return python


@pytest.fixture
def project(tmp_path):
    page = (ROOT / "docs" / "low-level.md").read_text("utf-8")
    for name, code in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', page, re.M | re.S):
        (tmp_path / name).write_text(code, "utf-8")
    return tmp_path


def test_install_from_git_overrides_inherited_fast_math(tmp_path):
    flags = dict.fromkeys(("CFLAGS", "CXXFLAGS"), "-Ofast -ffast-math")
    python = new_environment(tmp_path, f"git+{ROOT.as_uri()}", **flags)
    assert_bench_runs(python, tmp_path)
    # The product shows that importing did not set flush-to-zero.
    script = "import gevcore; x = 5e-324; print(f'{gevcore.gev.cdf(1.0, 0.25):.15f}', 2 * x > 0)"
    assert run(python, "-c", script, cwd=tmp_path).split() == ["0.663915763335474", "True"]


def test_without_a_compiler_the_message_says_what_to_install(dist, tmp_path):
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", *dist.glob("*.tar.gz")]
    assert "gevcore needs a C and a C++ compiler" in run(
        *command, cwd=tmp_path, check=False, CC="absent-cc"
    )


def test_the_wheel_has_its_types_and_headers(python, tmp_path):
    package = Path(
        run(python, "-c", "import gevcore; print(gevcore.get_include())", cwd=tmp_path).strip()
    ).parent
    for name in ("py.typed", "capi.pxd", "_native/_plan.pyi", "include/gevcore.h"):
        assert (package / name).is_file()


CHECK = """
import numpy as np, gevcore, with_c
assert with_c.brighter_than(0.1, -1.25) == gevcore.special.gamma_upper(-0.25, 0.1)
import with_cython
theta, y = np.linspace(-2, 2, 1000), np.arange(1000) % 10 // 9 * 1.0
gradient, hessian = gevcore.FenchelYoungLoss(0.25).gradient_hessian(theta, y)
assert np.isclose(with_cython.newton_step(theta, y, 0.25), -gradient.sum() / hessian.sum(), 1e-12)
"""


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_cython_and_c_examples(python, project, language):
    (project / "with_c.c").rename(project / f"with_c.{language}")
    setup = project / "setup.py"
    setup.write_text(setup.read_text().replace("with_c.c", f"with_c.{language}"))
    run(python, "setup.py", "build_ext", "--inplace", cwd=project)
    run(python, "-c", CHECK, cwd=project)


def test_a_newer_header_is_refused(python, project):
    header = (ROOT / "gevcore" / "include" / "gevcore.h").read_text()
    (project / "gevcore.h").write_text(
        re.sub(r"(define GEVCORE_API_VERSION) \d+", r"\1 999", header)
    )
    source = project / "with_c.c"
    source.write_text(source.read_text().replace("<gevcore.h>", '"gevcore.h"'))
    run(python, "setup.py", "build_ext", "--inplace", cwd=project)
    message = run(python, "-c", "import with_c", cwd=project, check=False)
    assert "ImportError: this extension was built for version 999" in message


@pytest.mark.parametrize("script", ["with_numba.py", "with_quad.py"])
def test_numba_and_quad_examples(python, project, script):
    (promise,) = re.findall(r"# prints (.+)", (project / script).read_text())
    assert promise in run(python, script, cwd=project)
