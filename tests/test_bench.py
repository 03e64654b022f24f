"""The benchmark runs, and its peers do the job that they are timed on. Nothing here is timed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gevcore
from gevcore.bench import _cases, _measure

ROOT = Path(__file__).parents[1]

# Stored results rely on these keys.
FORMAT_1 = "kernel setting contender size median_ns min_ns max_ns ratio worst_error_eps"


def test_json_has_the_first_formats_keys(run_python):
    options = "--kernel loss_gradient li --size 40 --xi 0.25 --dtype float32 --threads 2 --json"
    report = json.loads(run_python("-m", "gevcore.bench", *options.split()).stdout)
    assert set(report) >= {"format_version", "gevcore", "cpu", "build", "options", "results"}
    assert report["options"] == {"size": 40, "dtype": "float32", "xi": [0.25], "threads": 2}
    assert [row["contender"] for row in report["results"]][:3] == [
        "gevcore",
        "gevcore, allocating",
        "scikit-learn logistic",
    ]
    assert all(set(row) >= set(FORMAT_1.split()) for row in report["results"])
    assert 0 < report["results"][-2]["worst_error_eps"] < 8
    ours = {row["setting"]: row for row in report["results"] if row["contender"] == "gevcore"}
    assert list(ours) == ["xi=0.25", "xi=0.25, rare", "0<x<1"]
    assert all(0 < row["worst_error_units"] <= 8 for row in ours.values())


def test_errors_are_raw_and_in_the_contracts_units():
    # logcdf(theta, 0) is -exp(-theta), whose kappa is |theta|.
    theta, errors = np.array([99.0, 1.0, 3.0]), np.array([1000, 200, 100])
    wrong = -np.exp(-theta) * (1 + errors * 2.0**-52)
    contender = _measure.Contender("", lambda: wrong, 3, _cases.exact("logcdf", theta, 0))
    assert _measure.worst_errors(contender) == pytest.approx((1000, 100), rel=0.02, abs=0)


@pytest.mark.parametrize("option", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(option):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gevcore.bench", "--kernel", "li", "--size", "4", *option]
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


@pytest.mark.parametrize("xi", _cases.Options.xi)
def test_the_scipy_route_is_the_same_loss(xi):
    theta, y = _cases.scores_and_labels(500, float)
    with np.errstate(all="ignore"):
        route = _cases.scipy_loss_gradient(theta, y, xi)
    np.testing.assert_allclose(
        route, gevcore.FenchelYoungLoss(xi).loss_gradient(theta, y), atol=1e-12
    )


@pytest.mark.parametrize(
    "peer", [_cases.plain_precision_surrogate, _cases.tuned_precision_surrogate]
)
def test_the_numpy_peers_are_the_same_surrogate(peer):
    u, y = np.arange(12.0).reshape(2, 6), np.array([[1, 0, 1], [0, 0, 0]], bool)
    ours = gevcore.ranking.MeanAveragePrecision().loss_gradient(u, y)
    for result, expected in zip(peer(u, y), ours, strict=True):
        np.testing.assert_allclose(result, expected)
