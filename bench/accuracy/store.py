"""Stored reference values, so that the tests need not compute them on every run.

Each function has a file in tests/data/references. A value is found by a hash of its quantity,
dtype and inputs, and one that is missing is computed. Three things guard a file: a fingerprint of
the definitions' code, a checksum, and a seeded share of its values that each run recomputes in
mpmath. `python -m bench.accuracy.rewrite` writes the files.
"""

import hashlib
import math
import os
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import mpmath
import numpy as np

from bench.accuracy.differences import Differences
from bench.accuracy.fingerprint import fingerprint, fingerprint_of_series
from bench.accuracy.taylor import Taylor
from gevcore._accuracy.balls import FLINT
from gevcore._accuracy.contract import DERIVATIVES, EDGE, MPMATH, Point
from gevcore._accuracy.limit import Limit
from gevcore._accuracy.precision import Number, Reference

FOLDER = Path(__file__).parents[2] / "tests" / "data" / "references"
# The file for the derivatives of `special`, which is named like a function.
SERIES = "series"

# A run recomputes one in this many of the stored values that it reads. The seed says which.
ONE_IN = int(os.environ.get("REFERENCES_ONE_IN", 1000))
SEED = int(os.environ.get("REFERENCES_SEED", 0))

# A value is mantissa 2^(exponent - bits), with 9 bits more than its dtype: right to 0.001 eps.
GUARD_BITS = 9
# Below 2^LEAST a value is stored as 0. From 2^GREATEST on it is out of range even times the least
# label, and is stored as that. The next exponent stands for infinity.
LEAST, GREATEST = -1150, 4096
# kappa |f| is 2^(exponent + condition/STEPS), rounded down, so it never allows more than the true
# one. NEGLIGIBLE stands for 0, and ABSENT for a kappa that no check needs.
STEPS, ABSENT, NEGLIGIBLE, HUGE = 16, -256, -192, 32000

RECORD = np.dtype([("key", "<u8"), ("mantissa", "<i8"), ("exponent", "<i2"), ("condition", "<i2")])


class StoreError(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Run `python -m bench.accuracy.rewrite`.")


class Table:
    """One function's stored values, and those computed since its file was read."""

    def __init__(self, function: str) -> None:
        self.path = FOLDER / f"{function}.bin"
        self.fingerprint = fingerprint_of_series() if function == SERIES else fingerprint(function)
        self.values: dict[int, tuple[int, int]] = {}
        self.conditions: dict[int, int] = {}
        # The keys that this process has asked for.
        self.used_values: set[int] = set()
        self.used_conditions: set[int] = set()

    def read(self) -> None:
        """A file holds the fingerprint, the checksum, and then the compressed records."""
        data = self.path.read_bytes()
        if data[:32] != self.fingerprint:
            raise StoreError(f"{self.path.name} is stale: the definitions have changed")
        if data[32:64] != hashlib.sha256(data[64:]).digest():
            raise StoreError(f"{self.path.name} is altered: its checksum is wrong")
        planes = np.frombuffer(zlib.decompress(data[64:]), np.uint8).reshape(RECORD.itemsize, -1)
        for key, mantissa, exponent, condition in np.frombuffer(
            planes.T.tobytes(), RECORD
        ).tolist():
            self.values[key] = mantissa, exponent
            if condition != ABSENT:
                self.conditions[key] = condition

    def write(self) -> None:
        """Keeps only what was asked for. Like bytes are put together, which compresses better."""
        conditions = {key: self.conditions[key] for key in self.used_conditions}
        rows = [(k, *self.values[k], conditions.get(k, ABSENT)) for k in sorted(self.used_values)]
        planes = np.array(rows, RECORD).view(np.uint8).reshape(-1, RECORD.itemsize).T
        body = zlib.compress(planes.tobytes(), 9)
        self.path.write_bytes(self.fingerprint + hashlib.sha256(body).digest() + body)


@cache
def table(function: str) -> Table:
    stored = Table(function)
    if stored.path.exists():
        stored.read()
    return stored


@cache
def _format(dtype: Any) -> tuple[int, float, float, float]:
    """The bits of a stored mantissa, and the dtype's eps, least normal and greatest number."""
    info = np.finfo(dtype)
    return info.nmant + 1 + GUARD_BITS, float(info.eps), float(info.tiny), float(info.max)


def _ldexp(x: float, exponent: int) -> float:
    return x * math.inf if math.frexp(x)[1] + exponent > 1024 else math.ldexp(x, exponent)


def _text(x: Number) -> str:
    return f"{x < 0}{x.man}p{x.exp}" if isinstance(x, mpmath.mpf) else float(x).hex()


@dataclass
class StoredPoint(Point):
    """A point whose value and kappa come from the store, and whose error is screened in floats.

    `reference` computes a missing value, and python-flint a missing kappa. With `partial`, the
    point is that derivative of the quantity.
    """

    partial: str = ""

    def __post_init__(self) -> None:
        self._bits, self._eps, self._tiny, self._max = _format(self.dtype)
        text = " ".join([self.name, self.partial, *map(_text, self.args)])
        digest = hashlib.blake2b(text.encode(), digest_size=6).digest()
        self._key = int.from_bytes(digest) + (self._bits << 48)
        self._table = table(self._file)
        self._mantissa, self._exponent = self._stored_value()
        # The value in float64.
        self.nearest = _ldexp(self._mantissa, self._exponent - self._bits)

    @property
    def _file(self) -> str:
        return self.quantity.function

    def _stored_value(self) -> tuple[int, int]:
        values, used = self._table.values, self._table.used_values
        if self._key not in values:
            values[self._key] = self._compute_value(self.reference)
        elif self._is_due(used):
            stored, fresh = map(self._decode, (values[self._key], self._compute_value(MPMATH)))
            with mpmath.workprec(128):
                if stored != fresh and not abs(stored - fresh) <= abs(fresh) * 2.0 ** (
                    1 - self._bits
                ):
                    raise StoreError(f"{self} is stored as {stored}, but mpmath gives {fresh}")
        used.add(self._key)
        return values[self._key]

    @cached_property
    def _stored_condition(self) -> int:
        conditions, used = self._table.conditions, self._table.used_conditions
        if self._key not in conditions:
            conditions[self._key] = self._compute_condition(FLINT)
        elif (
            self._is_due(used) and abs(conditions[self._key] - self._compute_condition(MPMATH)) > 1
        ):
            raise StoreError(f"the stored kappa of {self} is not mpmath's")
        used.add(self._key)
        return conditions[self._key]

    def _is_due(self, used: set[int]) -> bool:
        """Whether this point is in the recomputed share, and is read for the first time."""
        return (self._key - SEED) % ONE_IN == 0 and self._key not in used

    def _definitions(self, reference: Reference) -> Reference | Taylor:
        return Differences(reference, self.partial) if self.partial else reference

    def _compute_value(self, reference: Reference) -> tuple[int, int]:
        value = self._definitions(reference).value(self.name, *self.args)
        if mpmath.isinf(value) or mpmath.mag(value) > GREATEST:
            return int(mpmath.sign(value)) << (self._bits - 1), GREATEST + mpmath.isinf(value)
        with mpmath.workprec(self._bits):
            fraction, exponent = mpmath.frexp(+value)
            return (
                (int(mpmath.ldexp(fraction, self._bits)), exponent) if exponent > LEAST else (0, 0)
            )

    def _compute_condition(self, reference: Reference) -> int:
        if self._exponent >= GREATEST:
            return NEGLIGIBLE
        varied = self.quantity.varied
        condition = self._definitions(reference).condition(self.name, *self.args, varied=varied)
        if not condition > 0:
            return NEGLIGIBLE
        steps = STEPS * (mpmath.log(condition, 2) - self._exponent)
        return math.floor(min(max(steps, NEGLIGIBLE), HUGE))

    def _decode(self, value: tuple[int, int]) -> Number:
        mantissa, exponent = value
        if exponent > GREATEST:
            return mantissa * mpmath.inf
        return mpmath.mpf((mantissa, exponent - self._bits), prec=64)

    @cached_property
    def exact(self) -> Number:
        return self._decode((self._mantissa, self._exponent))

    @property
    def _condition_parts(self) -> tuple[float, int]:
        whole, part = divmod(self._stored_condition, STEPS)
        factor = 2 ** (part / STEPS) * (self._stored_condition > NEGLIGIBLE)
        return factor, (whole + self._exponent) if factor else 0

    @cached_property
    def condition(self) -> Number:
        return mpmath.ldexp(*self._condition_parts)

    @cached_property
    def limit(self) -> Limit:
        return DERIVATIVES if self.partial else super().limit

    def __str__(self) -> str:
        derivative = f"derivative {self.partial!r} of " if self.partial else ""
        return f"{derivative}{self.name}{self.args} in {np.dtype(self.dtype)}"

    @property
    def out_of_range(self) -> bool:
        """Whether the value rounds to 0 in the dtype, or is beyond its greatest number."""
        return not self._tiny * self._eps / 2 < abs(self.nearest) <= self._max

    def scale(self, conditioned: bool) -> float:
        """The error unit over eps, in float64, or less for a soft label. It may overflow."""
        if self.is_soft:
            negative, positive = (end.scale(conditioned) for end in self._hard_labels)
            return (1 - self["y"]) * negative + self["y"] * positive
        size = max(abs(self.nearest), self.limit.floor, self._tiny)
        return size + _ldexp(*self._condition_parts) if conditioned else size

    @cached_property
    def near_edge(self) -> bool:
        """True where the contract's rule for the support's edge applies, and a little further."""
        if "theta" not in self or "xi" not in self:
            return False
        return not abs(1 + self["theta"] * self["xi"]) > 2 * EDGE * self._eps

    def error(self, result: float, enough: float = 0.0) -> float:
        """Returns a bound from float64 arithmetic if that is below `enough`; else the true error.

        The bound adds the rounding of `nearest` to the difference, and a thousandth for its own
        roundings. A NaN or an overflow fails the comparisons, and so gets the true error.
        """
        result = float(result)
        if enough < 0.5:
            return super().error(result, enough)
        if self.out_of_range:
            if result == (self.nearest * math.inf if abs(self.nearest) > 1 else 0):
                return 0.5
        elif not self.near_edge:
            for conditioned in (False, True)[: 1 + self.limit.conditioned]:
                scale = self.scale(conditioned)
                rounding = max(abs(self.nearest), 2.0**-1021) / scale * 2.0**-53
                bound = 1.001 * (abs(result - self.nearest) / scale + rounding) / self._eps
                if bound <= enough and scale < math.inf:
                    return bound
        return super().error(result, enough)


class SeriesPoint(StoredPoint):
    """A function of `special`, or one of its derivatives, from the function's Taylor series.

    mpmath cannot reach every order that these can, so the series itself rechecks a stored value.
    """

    _file = SERIES

    def _definitions(self, reference: Reference) -> Taylor:
        return Taylor(self.partial)
