"""NumPyro's distributions: their values, their derivatives, and their place in NumPyro."""

import math
import pickle
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

numpyro = pytest.importorskip("numpyro")

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
import numpyro.distributions as dist  # noqa: E402
import truncated_gamma as exact  # noqa: E402
from numpyro.distributions.transforms import biject_to  # noqa: E402
from numpyro.infer import MCMC, NUTS, SVI, Trace_ELBO, init_to_value  # noqa: E402
from numpyro.infer.autoguide import AutoLaplaceApproximation  # noqa: E402

from gevcore.integrations.numpyro import GEV, TruncatedGamma  # noqa: E402

INF, NAN = math.inf, math.nan
KEY = jax.random.PRNGKey(0)
# Batches that mix the signs of xi, and finite and infinite limits.
PARAMETERS = {
    GEV: np.float32([[1, -2, 0.5], [2, 0.5, 1], [-0.4, 0, 0.3]]),
    TruncatedGamma: np.float32([[2.5, -0.5, 0.7], [1.5, 2, 0.5], [0, 0.1, 1], [INF, INF, 3]]),
}
slow = pytest.mark.slow


@pytest.fixture(params=PARAMETERS)
def kind(request):
    return request.param


@pytest.fixture
def precision(dtype):
    with jax.enable_x64(dtype == np.float64):
        yield np.finfo(dtype)


@slow
def test_the_gev_agrees_with_scipy():
    loc, scale, xi = PARAMETERS[GEV].astype(float)
    x, p = np.array([[-3, 0.3, 2, 9], [0, 0.1, 0.9, 1]])[..., None]

    def results(d):
        return d.log_prob(x), d.cdf(x), d.icdf(p), d.mean, d.variance, d.entropy(), d.support(x)

    with jax.enable_x64():
        found = jax.jit(results)(GEV(loc, scale, xi))
    d = stats.genextreme(-xi, loc, scale)
    expected = d.logpdf(x), d.cdf(x), d.ppf(p), d.mean(), d.var(), d.entropy(), d.logpdf(x) > -INF
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, strict=True)


@slow
def test_the_truncated_gamma_against_arb(precision):
    laws, eps = np.array(exact.LAWS, precision.dtype), float(precision.eps)
    q = np.array([1e-30, 1e-6, 0.01, 0.3, 0.5, 0.8, 0.999, 1 - eps], precision.dtype)

    def results(d):
        return (x := d.icdf(q)), d.log_prob(x), d.cdf(x), d.mean[:, 0], d.variance[:, 0]

    found = jax.jit(results)(TruncatedGamma(*laws.T[..., None]))
    assert {result.dtype for result in found} == {precision.dtype}
    for law, *columns, mean, variance in zip(
        laws.tolist(), *(x.tolist() for x in found), strict=True
    ):
        a, rate = law[:2]
        assert mean == pytest.approx(exact.exactly(exact.mean, *law), rel=1e3 * eps, abs=0)
        assert variance == pytest.approx(exact.exactly(exact.variance, *law), rel=2e4 * eps, abs=0)
        for p, x, log_prob, cdf in zip(q.tolist(), *columns, strict=True):
            if x == 0:
                assert exact.exactly(exact.cdf, *law, precision.tiny) > p
                continue
            distance = exact.exactly(exact.distance_to_quantile, *law, p, x)
            assert abs(distance) <= 4 * eps * (1 + abs(math.log(rate * x))) * x, (law, p)
            level = exact.exactly(exact.log_prob, *law, x)
            allowed = 64 * eps * (1 + abs(level) + math.sqrt(abs(a)))
            assert abs(log_prob - level) <= allowed, (law, p)
            share = exact.exactly(exact.cdf, *law, x)
            assert abs(cdf - share) <= allowed * share, (law, p)


def two_derivatives(function, columns):
    """The gradient by reverse mode, and the Hessian by forward mode over that, for each row."""

    def gradient(row):
        slope = jax.grad(lambda row: function(TruncatedGamma(*row[:4]), row[4]))(row)
        return slope, slope

    hessians, gradients = jax.jit(jax.vmap(jax.jacfwd(gradient, has_aux=True)))(columns)
    places = [(k,) for k in range(5)] + list(combinations_with_replacement(range(5), 2))
    return {k: np.asarray(hessians if k[1:] else gradients)[:, *k].tolist() for k in places}


@slow
@pytest.mark.parametrize(
    ("name", "dtype"), [("log_prob", np.float64), ("log_prob", np.float32), ("icdf", np.float64)]
)
def test_first_and_second_derivatives_against_arb(name, precision):
    laws = np.array([law for law in exact.LAWS if law[0] < 1e3], precision.dtype)
    q = np.resize([0.2, 0.9], len(laws)).astype(precision.dtype)
    x = np.asarray(TruncatedGamma(*laws.T).icdf(q))
    rows = np.c_[laws, q if name == "icdf" else x]
    found = two_derivatives(getattr(TruncatedGamma, name), rows)
    for k, row in enumerate(rows.tolist()):
        reference = exact.quantile if name == "icdf" else exact.log_prob
        arguments = [*row, x[k]] if name == "icdf" else row
        # An argument's unit is the change that moves the law by its width, or else doubles it.
        width, centre = math.sqrt(exact.exactly(exact.variance, *row[:4])), float(x[k])
        last = 0.1 if name == "icdf" else min(centre, width)
        units = 1 + centre / width, min(row[1], 1 / width), min(row[2], width), width, last
        for places, column in found.items():
            expected = exact.derivative(reference, places, *arguments)
            unit = (centre if name == "icdf" else 1) / (math.prod(units[j] for j in places) or INF)
            allowed = 256 * float(precision.eps) * (abs(expected) + unit)
            assert abs(column[k] - expected) <= allowed, (row, places, column[k], expected)


@slow
def test_ends_and_what_lies_beyond_them():
    laws = np.float32([[0.5, 2, 0, INF], [1, 2, 0, INF], [3, 2, 0, INF], [-1, 2, 1, 3]])
    bad = np.float32([[0, 1, 0, 1], [1, -1, 1, 1.1], [1, 1, 2, 1], [1, 1, -1, 1], [NAN, 1, 1, 2]])
    x, q = np.float32([[-1, 0, INF, NAN], [-1, 0, 1, NAN]])[..., None]

    @jax.jit
    def results(rows):
        d = TruncatedGamma(*rows.T, validate_args=False)
        return d.log_prob(x), d.cdf(x), d.icdf(q)

    found = np.array(results(np.r_[laws, bad]))
    assert np.isnan(found[..., 4:]).all()
    log_prob = [[-INF] * 4, [INF, math.log(2), -INF, -INF], [-INF] * 4, [NAN] * 4]
    cdf = [[0] * 4, [0] * 4, [1] * 4, [NAN] * 4]
    icdf = [[NAN] * 4, laws[:, 2], laws[:, 3], [NAN] * 4]
    np.testing.assert_allclose(found[..., :4], [log_prob, cdf, icdf], rtol=1e-6, atol=0)


@slow
def test_beyond_the_support_the_gradient_is_zero(kind):
    x = np.float32([9, -INF, -9] if kind is GEV else [INF, 0.05, 4])

    def total(parameters):
        d = kind(*parameters, validate_args=False)
        return d.log_prob(x).sum() + d.cdf(x).sum()

    value, gradient = jax.jit(jax.value_and_grad(total))(PARAMETERS[kind])
    assert value == -INF
    np.testing.assert_array_equal(gradient, 0)


@slow
def test_samples_follow_the_distribution_and_carry_gradients(kind):
    @jax.jit
    def results(parameters, change):
        def draws_and_mean(parameters):
            d = kind(*parameters)
            return d.rsample(KEY, (5000,)), d.mean

        (draws, _), (slopes, slope_of_mean) = jax.jvp(draws_and_mean, [parameters], [change])
        return kind(*parameters).cdf(draws), slopes, slope_of_mean

    shares, slopes, expected = jax.device_get(
        results(PARAMETERS[kind], np.ones_like(PARAMETERS[kind]))
    )
    assert (stats.kstest(shares, "uniform").pvalue > 0.01).all()
    assert (abs(slopes.mean(0) - expected) < 4 * stats.sem(slopes)).all()


def test_no_uniform_draw_is_an_end_of_the_support(monkeypatch):
    monkeypatch.setattr(jax.random, "uniform", lambda *_: np.float32([0, 1 - 2**-23]))
    assert np.isfinite(jax.jit(lambda: GEV(0, 1, 0).sample(KEY, (2,)))()).all()


def test_biject_to_maps_onto_the_support(kind):
    u = np.linspace(-2, 2, 9, dtype=np.float32)[:, None]

    @jax.jit
    def results(d):
        onto = biject_to(d.support)
        x, slope = jax.jvp(onto, [u], [np.ones_like(u)])
        inside = d.support(onto(40 * u)).all() & d.support(d.support.feasible_like(x)).all()
        return inside, onto.inv(x), jnp.log(slope), onto.log_abs_det_jacobian(u, x), onto

    inside, back, log_slope, claimed, onto = results(kind(*PARAMETERS[kind]))
    assert inside
    assert onto.forward_shape(u.shape) == back.shape == (9, 3)
    np.testing.assert_allclose([back - u, claimed - log_slope], 0, rtol=0, atol=2e-6)


def test_shapes_under_numpyros_transforms(kind):
    first, *rest = PARAMETERS[kind]
    d = kind(abs(first[:2, None]), *rest[:-1], float(rest[-1][0]))

    def shapes(d):
        x = d.sample(KEY, (5,))
        wide = d.expand((4, 2, 3)).to_event(1)
        return x, d.log_prob(x), d.cdf(1), d.mean, d.variance, wide.log_prob(wide.sample(KEY))

    found = jax.eval_shape(shapes, pickle.loads(pickle.dumps(d)))
    assert [x.shape for x in found] == [(5, 2, 3)] * 2 + [(2, 3)] * 3 + [(4, 2)]
    assert {x.dtype for x in found} == {np.dtype("f4")}
    assert d.has_rsample
    assert kind.infer_shapes((2, 1), (3,), ()) == ((2, 3), ())


@slow
def test_vmap_builds_and_takes_distributions(kind):
    @jax.jit
    def results(parameters):
        mapped = jax.vmap(lambda d: d.log_prob(d.icdf(0.3)))(jax.vmap(kind)(*parameters))
        return mapped, (d := kind(*parameters)).log_prob(d.icdf(0.3))

    np.testing.assert_allclose(*results(PARAMETERS[kind]), rtol=1e-5)


@pytest.mark.parametrize(
    ("kind", "parameters", "message"),
    [
        (GEV, (0, -1, 0), "invalid scale"),
        (GEV, (0, 1, NAN), "invalid xi"),
        (TruncatedGamma, (1, 0), "invalid rate"),
        (TruncatedGamma, (1, 1, -1), "invalid low"),
        (TruncatedGamma, (1, 1, 2, 2), "needs low < high"),
        (TruncatedGamma, (np.array([1, 0]),), "needs low > 0 where a <= 0"),
    ],
)
def test_bad_parameters(kind, parameters, message):
    with pytest.raises(ValueError, match=message):
        kind(*parameters, validate_args=True)
    kind(*parameters, validate_args=False)


@slow
def test_a_value_outside_the_support_warns():
    with pytest.warns(UserWarning, match="Out-of-support"):
        assert GEV(0, 1, 0.5, validate_args=True).log_prob(-3.0) == -INF


# docs/numpyro.md runs the other two pairs: the GEV under NUTS, and the gamma law under Laplace.
@slow
def test_nuts_recovers_a_truncated_gamma_and_samples_a_latent_one():
    data = TruncatedGamma(0.6, 2.0, high=1.5).sample(KEY, (1000,))

    def model():
        a, rate = (
            numpyro.sample("a", dist.HalfNormal(3)),
            numpyro.sample("rate", dist.HalfNormal(5)),
        )
        numpyro.sample("latent", TruncatedGamma(-0.5, 1.0, 0.2))
        with numpyro.plate("rows", len(data)):
            numpyro.sample("data", TruncatedGamma(a, rate, 0, 1.5), obs=data)

    mcmc = MCMC(NUTS(model), num_warmup=200, num_samples=400, progress_bar=False)
    mcmc.run(KEY)
    draws = mcmc.get_samples()
    for name, truth in {"a": 0.6, "rate": 2}.items():
        assert abs(draws[name].mean() - truth) < 3 * draws[name].std() < truth / 3
    latent = exact.exactly(exact.mean, -0.5, 1, 0.2, INF)
    assert draws["latent"].mean() == pytest.approx(latent, rel=0.2, abs=0)


@slow
def test_laplace_gives_the_gev_fit_and_its_standard_errors():
    from gevcore import gev

    data = gev.Distribution(1, 2, 0.1).sample(1000, rng=0)

    def model():
        flat = dist.ImproperUniform(dist.constraints.real, (), (3,))
        numpyro.sample("data", GEV(*numpyro.sample("parameters", flat)), obs=data)

    start = init_to_value(values={"parameters": jnp.array([1.5, 2.5, 0])})
    guide = AutoLaplaceApproximation(model, init_loc_fn=start)
    svi = SVI(model, guide, numpyro.optim.Adam(0.01), Trace_ELBO())
    posterior = jax.jit(guide.get_posterior)(svi.run(KEY, 600, progress_bar=False).params)
    fit = gev.fit(data)
    np.testing.assert_allclose(posterior.mean, [fit.loc, fit.scale, fit.xi], rtol=1e-3)
    np.testing.assert_allclose(posterior.covariance_matrix, fit.covariance, rtol=1e-2)
    assert (abs(posterior.mean - np.array([1, 2, 0.1])) < 3 * posterior.variance**0.5).all()
