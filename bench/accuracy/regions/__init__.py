"""Where the sweeps look: every method's region, both sides of every seam, tails and edges."""

from bench.accuracy.regions import gev, losses, special

REGIONS = (*special.REGIONS, *gev.REGIONS, *losses.REGIONS)
