"""The benchmark runs, and its peers do the job that they are timed on. Nothing here is timed."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import peer_values
import pytest
from scipy import stats

import gevcore
from bench import libmvec, peers
from gevcore import _dispatch
from gevcore.bench import _cases, _inputs, _measure, _peers, _processor, _ranking, _report
from gevcore.bench._peers import by_scipy, by_sklearn

ROOT = Path(__file__).parents[1]

# Programs that read the benchmark's saved JSON rely on these keys.
FORMAT_1 = "kernel setting contender size median_ns min_ns max_ns ratio worst_error_eps"


def test_json_has_the_first_formats_keys(run_python):
    options = "--kernel loss_gradient li --size 12 --xi 0.25 --dtype float32 --threads 2 --json"
    options += " --peers scipy sklearn"
    report = json.loads(run_python("-m", "gevcore.bench", *options.split()).stdout)
    assert set(report) >= {"format_version", "gevcore", "cpu", "build", "options", "results"}
    assert report["options"] == {"size": 12, "dtype": "float32", "xi": [0.25], "threads": 2}
    assert [row["contender"] for row in report["results"]][:3] == [
        "gevcore",
        "gevcore, allocating",
        "scikit-learn logistic",
    ]
    assert all(set(row) >= set(FORMAT_1.split()) for row in report["results"])
    assert [row["code"] for row in report["results"]][:4] == [None, None, "scalar", "scalar"]
    assert report["cpu"] == _processor.cpu_name()
    ours = {row["setting"]: row for row in report["results"] if row["contender"] == "gevcore"}
    assert list(ours) == ["xi=0.25", "xi=0.25, rare", "0<x<1"]
    assert 0 < ours["0<x<1"]["worst_error_eps"] < 8
    assert all(0 < row["worst_error_units"] <= 8 for row in ours.values())


def test_errors_are_raw_and_in_the_contracts_units():
    # logcdf(theta, 0) is -exp(-theta), whose condition number is |theta|.
    theta, errors = np.array([99.0, 1.0, 3.0]), np.array([1000, 200, 100])
    wrong = -np.exp(-theta) * (1 + errors * 2.0**-52)
    contender = _measure.Contender("", lambda: wrong, 3, _measure.exact("logcdf", theta, 0))
    assert _measure.worst_errors(contender) == pytest.approx((1000, 100), rel=0.02, abs=0)


@pytest.mark.parametrize("option", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(option):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gevcore.bench", "--kernel=li", "--size=4", "--peers", *option]
    result = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_checkout_is_compared_with_another(run_python, tmp_path):
    arguments = "--rows", r"^`li`|^`gev\.sf`.*-2.*32", "--rounds", 1, "--xi", 0, 0.5
    table = run_python("-m", "bench.compare", ROOT, *arguments).stdout
    cells = [line.split("|")[-2] for line in table.splitlines() if line.startswith("| `")]
    assert [len(cell.split(",")) for cell in cells] == [1, 2]
    unbuilt = run_python("-m", "bench.compare", tmp_path, *arguments, check=False)
    assert f"{tmp_path} has no built gevcore" in unbuilt.stderr


@pytest.mark.parametrize(
    ("option", "message"),
    [("--xi=1", "infinite"), ("--size=0", "positive"), ("--threads=0", "got 0")],
)
def test_bad_options_fail_before_any_work(run_python, option, message):
    result = run_python("-m", "gevcore.bench", option, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("xi", _inputs.Options.xi)
def test_the_scipy_route_is_the_same_loss(xi):
    theta, y = _inputs.scores_and_labels(500, float)
    with np.errstate(all="ignore"):
        route = by_scipy.scipy_loss_gradient(theta, y, xi)
    np.testing.assert_allclose(
        route, gevcore.FenchelYoungLoss(xi).loss_gradient(theta, y), atol=1e-12
    )


@pytest.mark.parametrize(
    "peer", [_ranking.plain_precision_surrogate, _ranking.tuned_precision_surrogate]
)
def test_the_numpy_peers_are_the_same_surrogate(peer):
    u, y = np.arange(12.0).reshape(2, 6), np.array([[1, 0, 1], [0, 0, 0]], bool)
    ours = gevcore.ranking.MeanAveragePrecision().loss_gradient(u, y)
    for result, expected in zip(peer(u, y), ours, strict=True):
        np.testing.assert_allclose(result, expected)


@pytest.mark.parametrize(
    "peer",
    [peer for peer in _peers.installed(["scipy", "sklearn"]) if peer.job != "map_task_loss"],
    ids=lambda peer: f"{peer.job}-{peer.name}",
)
def test_a_peer_computes_its_job(peer, dtype):
    peer_values.check(peer, dtype)


def test_the_scikit_learn_loop_is_the_same_precision():
    y, scores = np.array([[1, 0, 1, 0], [0, 0, 0, 1]], bool), np.array([[1.0, 4, 3, 2]] * 2)
    assert by_sklearn.average_precisions(y, scores)() == pytest.approx([1 / 2, 1 / 3], abs=1e-12)


def has_vector_log1p():
    name, version = platform.libc_ver()
    is_recent = name == "glibc" and tuple(map(int, version.split("."))) >= (2, 35)
    return is_recent and platform.machine() == "x86_64" and shutil.which("gcc")


@pytest.mark.skipif(not has_vector_log1p(), reason="needs gcc and glibc 2.35 on x86-64")
class TestTheCLoops:
    @pytest.mark.parametrize("build", _dispatch.AVAILABLE)
    def test_they_compute_their_jobs_and_leave_subnormals_alone(self, build, dtype):
        loops = libmvec.peers(build)
        assert len(loops) == 4
        for peer in loops:
            peer_values.check(peer, dtype)
        assert (np.array([1], np.int64).view(float) * 2).view(np.int64) == 2

    @pytest.mark.parametrize(
        ("build", "variant"), [("baseline", "bN2"), ("avx2", "dN4"), ("avx512", "eN8")]
    )
    def test_they_have_the_builds_vector_width(self, build, variant, tmp_path):
        names = libmvec.vector_functions(libmvec.compile_loops(tmp_path, build, "float64"))
        assert {f"_ZGV{variant}v_exp", f"_ZGV{variant}v_log1p"} <= names
        assert max(re.findall(r"N(\d)v", " ".join(names))) == variant[-1]


def test_tail_inputs_follow_their_distributions():
    settings = _inputs.tail_settings(_inputs.Options(size=4000))
    orders = {name: set(np.ravel(a)) for name, (a, _) in settings.items() if "chi2" in name}
    assert list(orders.values()) == [{0.5}, {2}, {2.5}, set(np.arange(1, 11) / 2)]
    for name, (a, x) in settings.items():
        if name.startswith("Poisson"):
            assert name == f"Poisson({x:g})"
            assert np.mean(a - 1) == pytest.approx(x, abs=4 * np.sqrt(x / 4000))
            assert np.var(a) == pytest.approx(x, rel=0.1, abs=0)
        else:
            assert stats.kstest(stats.chi2.sf(2 * x, 2 * a), "uniform").pvalue > 0.001


def test_small_calls_cover_their_input_once():
    cases = list(_cases.small_q_cases(_inputs.Options(), _peers.installed(["scipy"])))
    assert [case.setting for case in cases] == ["n=1", "n=4", "n=16", "n=256"]
    _, x = _inputs.gamma_sample(2.0, _inputs.Options(size=_cases.SMALL_TOTAL))
    for case, n in zip(cases, (1, 4, 16, 256), strict=True):
        assert len(case.contenders) == 3
        for contender in case.contenders:
            results = contender.call()
            assert {len(result) for result in results} == {n}
            expected = ((1 + x) * np.exp(-x))[: contender.size]
            np.testing.assert_allclose(_measure.first_output(results), expected, rtol=1e-13)


def test_a_slow_peer_is_timed_per_element_that_it_gets():
    options = _inputs.Options(size=10_000)
    for case in _cases.gamma_q_cases(options, _peers.installed(["scipy"])):
        sizes = [(len(contender.call()), contender.size) for contender in case.contenders]
        assert sizes[:3] == [(10_000, 10_000), (10_000, 10_000), (8192, 8192)]


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    assert _peers.installed(["jax"]) == []
    [note] = _report.left_out(["scipy", "jax"])
    assert note.startswith("JAX is skipped")


@pytest.mark.parametrize(
    ("cpuinfo", "ending"),
    [
        (
            "vendor_id\t: AuthenticAMD\ncpu family\t: 23\nmodel\t\t: 1\nmodel name\t: AMD EPYC\n"
            "stepping\t: 2\nflags\t\t: sse2 avx avx2\n\nmodel\t\t: 9\n",
            "AMD EPYC (vendor AuthenticAMD, family 23, model 1, stepping 2, AVX2)",
        ),
        ("model name\t: Xeon\nflags\t\t: sse2 avx2 avx512f\n", "Xeon (AVX-512)"),
        (
            "Features\t: fp asimd\nCPU implementer\t: 0x41\nCPU variant\t: 0x3\nCPU part\t: 0xd0c\n"
            "CPU revision\t: 1\n",
            "(vendor 0x41, part 0xd0c, variant 0x3, revision 1, NEON)",
        ),
    ],
)
def test_the_processor_is_named_by_generation(cpuinfo, ending):
    assert _processor.describe(cpuinfo).endswith(ending)


def test_the_markdown_table_marks_a_faster_peer_and_gives_the_worst_errors():
    def row(code, ns, ratio, error):
        errors = {"worst_error_eps": error, "worst_error_units": error / 2}
        return {"code": code, "median_ns": ns, "ratio": ratio, **errors}

    ours = {"gevcore": row(None, 1234, 1, 2), "gevcore, allocating": row(None, 1500, 1.2, 2)}
    first = ours | {"A": row("vector", 0, 0.7, 8), "B": row("scalar", 0, 3, 1)}
    second = ours | {"A": row("vector", 0, 1.26, 30)}
    assert list(peers.markdown({"float64": {"one": first, "two": second}})) == [
        "| dtype | case | gevcore, ns | without `out`, ns | A (vector) | B (scalar) |",
        "|---|---|--:|--:|--:|--:|",
        "| float64 | one | 1,230 | 1,500 | **0.7** | 3 |",
        "| float64 | two | 1,230 | 1,500 | 1.3 |  |",
        "| float64 | *worst error, ε* | 2 | 2 | 30 | 1 |",
        "| float64 | *worst error, units* | 1 | 1 | 15 | 0.5 |",
    ]
