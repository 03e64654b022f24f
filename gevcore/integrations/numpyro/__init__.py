"""Distributions for NumPyro: the GEV, and the truncated gamma distribution of any real order.

Both are twice differentiable in their parameters, so they serve NUTS, SVI and Laplace's
approximation.
"""

from gevcore.integrations._host import require

require("numpyro", "numpyro", "jax")

from gevcore.integrations.numpyro._gev import GEV
from gevcore.integrations.numpyro._truncated_gamma import TruncatedGamma

__all__ = ["GEV", "TruncatedGamma"]
