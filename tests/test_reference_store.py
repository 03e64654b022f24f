"""The store of reference values: what guards it, and the screen that judges results in floats."""

import math

import mpmath
import numpy as np
import pytest

from bench.accuracy import fingerprint, rewrite, store, suite
from bench.accuracy.regions import regions_of
from bench.accuracy.store import StoredPoint, StoreError
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import Point

ARGS = 0.375, 0.25


def test_each_function_has_a_sound_file():
    assert {path.stem for path in store.FOLDER.glob("*.bin")} == set(rewrite.FUNCTIONS)
    for function in rewrite.FUNCTIONS:
        assert store.table(function).values


@pytest.fixture
def written(tmp_path, monkeypatch):
    """A store of one point of cdf, with its kappa, as the next run would find it."""
    monkeypatch.setattr(store, "FOLDER", tmp_path)
    monkeypatch.setattr(store, "table", store.cache(store.table.__wrapped__))
    monkeypatch.setattr(store, "ONE_IN", 2**62)
    assert StoredPoint(FLINT, "cdf", ARGS).condition > 0
    table = store.table("cdf")
    table.write()
    store.table.cache_clear()
    return table


def test_a_stored_point_is_not_computed_and_a_missing_one_is(written, monkeypatch):
    expected = Point(FLINT, "cdf", ARGS)
    missing = Point(FLINT, "cdf", (math.nextafter(ARGS[0], 1), ARGS[1]))
    assert 0.95 < StoredPoint(FLINT, "cdf", missing.args).condition / missing.condition <= 1
    monkeypatch.setattr(store, "FLINT", None)
    point = StoredPoint(None, "cdf", ARGS)
    assert point.nearest == float(expected.exact)
    assert 0.95 < point.condition / expected.condition <= 1


def test_writing_what_was_read_gives_the_same_bytes(written):
    before = written.path.read_bytes()
    assert StoredPoint(FLINT, "cdf", ARGS).condition > 0
    store.table("cdf").write()
    assert written.path.read_bytes() == before


def test_a_changed_byte_fails_the_checksum(written):
    data = bytearray(written.path.read_bytes())
    data[-9] ^= 1
    written.path.write_bytes(data)
    with pytest.raises(StoreError, match="altered"):
        StoredPoint(FLINT, "cdf", ARGS)


def test_a_changed_definition_makes_the_file_stale(written, monkeypatch):
    monkeypatch.setattr(fingerprint, "_current", lambda: edited("if t < 1e5", "if t < 1e4"))
    with pytest.raises(StoreError, match=r"stale.*bench\.accuracy\.rewrite"):
        StoredPoint(FLINT, "cdf", ARGS)


@pytest.mark.parametrize("part", ["value", "kappa"])
def test_the_recomputed_share_finds_a_wrong_record_with_a_right_checksum(
    written, monkeypatch, part
):
    [(key, (mantissa, exponent))] = written.values.items()
    monkeypatch.setattr(store, "SEED", key)
    assert StoredPoint(FLINT, "cdf", ARGS).condition > 0
    if part == "value":
        written.values[key] = mantissa + 8, exponent  # 1/64 of a spacing of float64
    else:
        written.conditions[key] += 2
    written.write()
    store.table.cache_clear()
    with pytest.raises(StoreError, match="mpmath"):
        StoredPoint(FLINT, "cdf", ARGS).error(0.5)


def edited(old, new):
    texts = fingerprint.sources()
    assert any(old in text for text in texts)
    return fingerprint.definitions(text.replace(old, new) for text in texts)


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("return self.m.ei(x)", "return -self.m.ei(x)", {"ei", "li"}),  # li calls a method `ei`
        ("_STEP = 2.0**-64", "_STEP = 2.0**-32", {"gamma_p_da"}),
        ("2**100", "2**50", {"ei", "li", "gamma_p", "gamma_p_da", "cdf"}),
        ("return self.m.ei(x)", '"""Text."""\n        return self.m.ei(  x )  # text', set()),
        ('Limit(("ei"', 'Limit(("other", "ei"', set()),
    ],
)
def test_the_fingerprint_follows_the_code_that_a_function_uses(old, new, stale):
    known, of = edited(old, new), fingerprint.fingerprint
    functions = ["ei", "li", "gamma_p", "gamma_p_da", "cdf"]
    assert {name for name in functions if of(name, known) != of(name)} == stale


@pytest.mark.parametrize("name", ["gamma_q", "log_gamma_upper", "logcdf", "log_gradient"])
def test_the_screen_and_the_store_never_understate_an_error(name, dtype):
    """Against the contract's measure on fresh references, within the store's 0.001 eps."""
    info, screened = np.finfo(dtype), 0
    columns = np.hstack([region.points(name, 5, 6, dtype) for region in regions_of(name)])
    for point in suite.as_points(FLINT, name, columns, dtype):
        judge, units = Point(FLINT, name, point.args, dtype), point.limit.units
        step = float(info.eps) * point.scale(point.limit.conditioned)
        with np.errstate(all="ignore"):
            near = (point.nearest + step * np.array([0, -0.8, 0.98, 1.1]) * units).astype(dtype)
        for result in [*near.tolist(), 0, float(info.max), -math.inf, math.inf, math.nan]:
            if (bound := point.error(result, enough=units)) <= units:
                assert judge.error(result) <= bound + 0.002, (point, result)
                screened += 1
    assert screened > 2 * columns.shape[1]


def test_an_error_is_never_nan():
    point = Point(FLINT, "cdf", ARGS)
    point.condition = mpmath.nan
    assert point.error(0.25) == math.inf
