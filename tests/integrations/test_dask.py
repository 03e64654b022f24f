"""Two worker processes on loopback agree with one process."""

import os

import numpy as np
import pytest

from gevcore import FenchelYoungLoss, gev, special

distributed = pytest.importorskip("distributed")
da = pytest.importorskip("dask.array")

LOOPBACK = "127.0.0.1"


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Even with no dashboard the scheduler serves HTTP, by default on a fixed port.
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host=LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    )
    with cluster, distributed.Client(cluster) as client:
        client.wait_for_workers(2)
        yield client


def spread(client, array, cut):
    """A Dask array whose rows before `cut` are on one worker, and the rest on the other."""
    parts = zip(np.split(array, [cut]), sorted(client.nthreads()), strict=True)
    return da.concatenate(
        [
            da.from_delayed(client.scatter(part, [worker], hash=False), part.shape, part.dtype)
            for part, worker in parts
        ]
    )


def test_the_workers_are_two_other_processes_on_loopback(client):
    processes = client.run(os.getpid)
    assert len({os.getpid(), *processes.values()}) == 3
    assert all(f"//{LOOPBACK}:" in address for address in [client.scheduler.address, *processes])


@pytest.mark.parametrize("module", [gev, special], ids=["gev", "special"])
def test_ufuncs_stay_lazy_and_agree(client, module, dtype, rng):
    arguments = np.sort(rng.uniform(0.05, 0.95, (3, 1001)), axis=0).astype(dtype)
    lazy = [spread(client, argument, 333) for argument in arguments]
    functions = [f for name in module.__all__ if isinstance(f := getattr(module, name), np.ufunc)]
    assert functions
    for function in functions:
        expected = function(*arguments[: function.nin])
        if function.nout == 1:
            result = function(*lazy[: function.nin])
        else:
            signature = "->".join(",".join(["()"] * n) for n in (function.nin, function.nout))
            result = da.stack(da.apply_gufunc(function, signature, *lazy[: function.nin]))
            expected = np.stack(expected)
        assert isinstance(result, da.Array)
        np.testing.assert_array_equal(result.compute(), expected, strict=True)


def test_losses_agree_by_block_and_in_the_mean(client, loss_type, rng):
    loss = loss_type(0.25)
    arrays = rng.uniform(-2, 4, 5001), rng.random(5001) < 0.1, rng.random(5001)
    lazy = [spread(client, array, 1234) for array in arrays]
    for method in (loss.gradient, loss.hessian, loss.loss):
        result = da.map_blocks(method, *lazy, dtype=np.float64)
        np.testing.assert_array_equal(result.compute(), method(*arrays))
    mean = (result.sum() / lazy[2].sum()).compute()
    assert mean == pytest.approx(loss.mean_loss(*arrays), rel=1e-13, abs=0)


def test_a_bad_label_on_a_worker_reaches_the_caller(client):
    lazy = [spread(client, array, 2) for array in (np.zeros(4), np.array([0, 1, 0, 2]))]
    with pytest.raises(ValueError, match="labels must lie in"):
        da.map_blocks(FenchelYoungLoss(0).loss, *lazy, dtype=np.float64).compute()


def test_xgboost_agrees_with_one_process(client, rng):
    xgb = pytest.importorskip("xgboost")
    from xgboost import dask as dxgb

    from gevcore.integrations.xgboost import Objective, predict

    # Few distinct values, so that the workers' merged sketch has the same bins as one process's.
    X = rng.integers(0, 12, (4000, 4)).astype(np.float32)
    y = (rng.random(4000) < 0.3 * (X[:, 0] * X[:, 1] / 121) ** 2).astype(np.float32)
    weights = rng.uniform(0.5, 2, 4000)
    # The smaller worker holds most positives, so a mean of the workers' means would be wrong.
    order = np.argsort(-X[:, 0], kind="stable")
    X, y, weights = X[order], y[order], weights[order]
    lazy_X, lazy_y, lazy_weights = (spread(client, array, 700) for array in (X, y, weights))

    objective, params = Objective(0.25), {"max_depth": 3, "nthread": 1}
    start = objective.start(da.average(lazy_y, weights=lazy_weights).compute())
    shared = dxgb.DaskDMatrix(client, lazy_X, lazy_y, weight=lazy_weights)
    assert len(shared.worker_map) == 2
    result = dxgb.train(
        client,
        params | {"base_score": start, "disable_default_eval_metric": True},
        shared,
        10,
        obj=objective,
        custom_metric=objective.metric,
        evals=[(shared, "train")],
        verbose_eval=False,
        coll_cfg=xgb.collective.Config(tracker_host_ip=LOOPBACK, timeout=60),
    )
    booster = objective.finish(result["booster"])

    data, history = xgb.DMatrix(X, y, weight=weights), {}
    watch = {"evals": [(data, "train")], "evals_result": history, "verbose_eval": False}
    expected = predict(objective.train(params, data, 10, **watch), data)
    assert np.ptp(expected) > 0.1
    np.testing.assert_allclose(predict(booster, data), expected, atol=1e-6)
    scores = dxgb.predict(client, booster, lazy_X, output_margin=True)
    np.testing.assert_allclose(gev.cdf(scores, objective.xi).compute(), expected, atol=1e-6)
    losses = result["history"]["train"]["fenchel_young"]
    np.testing.assert_allclose(losses, history["train"]["fenchel_young"], atol=1e-6)


def test_the_xarray_fit_stays_lazy_and_agrees(client):
    xr = pytest.importorskip("xarray")
    from gevcore.integrations.xarray import fit

    def refuse(*_, **__):
        raise AssertionError("it was computed")

    values = gev.Distribution(0, 1, 0.1).sample((70, 40), 0)
    for dims, array in [(("cell", "t"), values), (("t", "cell"), values.T)]:
        lazy = xr.DataArray(spread(client, array, 25), dims=dims)
        with pytest.importorskip("dask").config.set(scheduler=refuse):
            result = fit(lazy, "t", periods=[100], level=0.95)
        assert all(isinstance(variable.data, da.Array) for variable in result.values())
        expected = fit(xr.DataArray(array, dims=dims), "t", periods=[100], level=0.95)
        xr.testing.assert_identical(result.compute(), expected)
