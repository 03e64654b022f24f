"""Error maps, on which a badly placed seam between two methods shows as a line."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from bench.accuracy.regions import special
from bench.accuracy.sweep import as_points, ours
from gevcore._accuracy.quantities import QUANTITIES

# The number of cells along each axis, for each kind of map.
CELLS = {"gamma": 110, "family": 30, "loss": 110}
BETWEEN = ("gamma_between", "log_gamma_between")

# Function, label, and the ranges of the horizontal and vertical axes.
PANELS = {
    "gamma": [
        ("gamma_upper", None, (-4, 4), (-3, 2)),
        ("gamma_upper", None, (-60, 170), (-2, 2.8)),
    ],
    "family": [
        *[(name, None, (0, 60), (-2, 2.5)) for name in special.OF_POSITIVE_ORDER],
        *[(name, None, (-30, 60), (-2, 2.5)) for name in ("log_gamma_upper_da", *BETWEEN)],
        *[(f"gamma_{tail}_inverse", None, (0, 60), (-12, 0)) for tail in "pq"],
        ("gamma_upper_inverse", None, (-30, 30), (-12, -0.1)),
    ],
    "loss": [
        ("fenchel_young_loss", 0, (-2, 0.999), (-3, 4)),
        ("fenchel_young_loss", 1, (-2, 0.999), (-3, 4)),
    ],
}


def draw(kind: str, folder: Path) -> None:
    panels, cells, rng = PANELS[kind], CELLS[kind], np.random.default_rng(0)
    shape = (1, 2) if len(panels) == 2 else (len(panels) // 3, 3)
    figure = Figure((10, 1.5 + 2.5 * shape[0]), layout="constrained")
    for axes, (name, y, across, up) in zip(figure.subplots(*shape).flat, panels, strict=True):
        # One random point in each cell.
        rows, columns = (np.indices((cells, cells)) + rng.random((2, cells, cells))).reshape(2, -1)
        first, second = np.interp(columns, (0, cells), across), np.interp(rows, (0, cells), up)
        if y is None:
            args = [first, 10**second * rng.uniform(1, 1 + 1e-9, len(second))]
            if name in BETWEEN:
                args.append(args[1] * (1 + 10 ** rng.uniform(-3, 1, len(second))))
            axes.set(title=name, xlabel="a", ylabel=f"log₁₀ {QUANTITIES[name].arguments[1]}")
        else:
            args = [second, first, np.full(len(first), y)]
            axes.set(title=f"Fenchel-Young loss, y = {y}", xlabel="ξ", ylabel="θ")
        errors = ours(as_points(name, args, np.float64), args).values.reshape(cells, cells)
        image = axes.imshow(
            errors, origin="lower", extent=(*across, *up), aspect="auto", vmin=0, vmax=4
        )
    figure.colorbar(image, ax=figure.axes, label="error, in the contract's units")
    figure.savefig(folder / f"errors-{kind}.png", dpi=80)
