"""Draws the plot of docs/losses.md, and the README's chart: python -m bench.figures"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import gevcore
from bench import gsl
from gevcore.bench._cases import KERNELS, Options, log_uniform, scipy_gamma_upper, ufunc_case
from gevcore.bench._measure import measure

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def links_and_losses() -> Figure:
    figure, theta = Figure((11, 3.3), layout="constrained"), np.linspace(-4, 4, 801)
    link, *by_label = figure.subplots(1, 3)
    for xi, colour in ((-0.5, "C4"), (0, "C7"), (0.5, "C3")):
        link.plot(theta, gevcore.gev.cdf(theta, xi), colour, label=f"ξ = {xi}")
    link.plot(theta, 1 / (1 + np.exp(-theta)), "k:", label="logistic")
    link.set(title="The link F(θ)", xlabel="θ")
    styles = {gevcore.FenchelYoungLoss: "-", gevcore.CanonicalLoss: "--", gevcore.LogLoss: "-."}
    for y, axes in zip((1, 0), by_label, strict=True):
        for loss_type, style in styles.items():
            values = loss_type(0.5).loss(theta, np.full_like(theta, y))
            axes.plot(theta, values, style, label=loss_type.__name__)
        axes.axvspan(-4, -2, color="0.93", label="beyond the support")
        axes.set(title=f"Losses at y = {y}, ξ = 0.5", xlabel="θ", ylim=(-0.1, 6), xlim=(-4, 4))
    link.legend()
    by_label[1].legend()
    return figure


def speed_against_error() -> Figure:
    figure = Figure((11, 3.3), layout="constrained")
    peers = {"SciPy recurrence": scipy_gamma_upper}
    peers |= {"GSL": loops["gamma_upper"]} if (loops := gsl.functions()) else {}
    args = -0.25, log_uniform(Options())
    cases = {
        "Γ(-0.25, x)": ufunc_case(gevcore.special.gamma_upper, "", args, peers),
        "li(x), 0 < x < 1": next(KERNELS["li"](Options())),
        "Loss and gradient, ξ = -0.25": next(KERNELS["loss_gradient"](Options(xi=(-0.25,)))),
    }
    for axes, (title, case) in zip(figure.subplots(1, 3), cases.items(), strict=True):
        for row in measure(case):
            if row["contender"] != "gevcore, allocating":
                point = row["median_ns"], row["worst_error_eps"]
                axes.plot(*point, "o", color="C3" if row["contender"] == "gevcore" else "C7")
                axes.annotate(
                    row["contender"], point, (0, 6), textcoords="offset points", ha="center"
                )
        axes.set(title=title, xscale="log", yscale="log", xlabel="ns an element", xlim=(0.7, 5000))
        axes.set_ylim(0.5, 8 * axes.get_ylim()[1])
    figure.axes[0].set_ylabel("worst relative error, ε")
    return figure


if __name__ == "__main__":
    links_and_losses().savefig(IMAGES / "losses.png", dpi=80)
    speed_against_error().savefig(IMAGES / "speed-and-error.png", dpi=80)
