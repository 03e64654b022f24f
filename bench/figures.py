"""Draws the plot of docs/losses.md, and the README's chart: python -m bench.figures"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import gevcore
from bench import boost, gsl, libmvec, torch_compiled
from bench.peers import CHECKED, ROUNDS
from gevcore import _dispatch
from gevcore.bench import _inputs as inputs
from gevcore.bench._cases import loss_case, ufunc_case
from gevcore.bench._measure import measure
from gevcore.bench._peers import installed
from gevcore.bench._peers.peer import SLOW_SIZE
from gevcore.bench._processor import cpu_name

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Each library keeps one colour in all the panels. The key is the first word of a contender's name.
COLOURS = {"gevcore": "C3", "C": "k", "torch.compile": "C6", "PyTorch": "C1", "JAX": "C4"}
COLOURS |= {"scikit-learn": "C9", "SciPy": "C0", "Boost": "C2", "GSL": "C5"}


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
    """Squares are vector code, and circles are scalar code."""
    peers = [*libmvec.peers(), *torch_compiled.peers(), *boost.peers(), *gsl.peers(), *installed()]
    options, special = inputs.Options(), gevcore.special
    scores = inputs.scores_and_labels(options.size, options.dtype)
    chi2 = inputs.tail_settings(inputs.Options(SLOW_SIZE))["chi2, 1-10 df"]
    cases = {
        "Loss and gradient, ξ = 0.25": loss_case("loss_gradient", "", 0.25, *scores, peers),
        "Q for χ², 1 to 10 degrees of freedom": ufunc_case(special.gamma_q, "", chi2, peers),
        "Γ(-0.25, x)": ufunc_case(
            special.gamma_upper, "", (-0.25, inputs.log_uniform(options)), peers
        ),
    }
    figure = Figure((11, 4.6), layout="constrained")
    for axes, (title, case) in zip(figure.subplots(1, 3), cases.items(), strict=True):
        for row in measure(case, ROUNDS, CHECKED):
            name, code = row["contender"], row["code"] or "vector"
            if name != "gevcore, allocating":
                axes.plot(
                    row["median_ns"],
                    row["worst_error_units"],
                    "s" if code == "vector" else "o",
                    color=COLOURS[name.split()[0]],
                    label=f"{name} ({code})",
                )
        axes.set(title=title, xscale="log", yscale="log", xlabel="ns per element")
        axes.margins(x=0.15)
        axes.tick_params(which="minor", labelbottom=False)
        axes.set_ylim(0.3, 3 * axes.get_ylim()[1])
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), frameon=False, fontsize=9)
    figure.axes[0].set_ylabel("worst error, ε (1 + condition number)")
    figure.axes[1].set_ylabel("worst relative error, ε")
    figure.axes[2].set_ylabel("worst relative error, ε")
    figure.suptitle(f"{cpu_name()}, {_dispatch.ISA} build, float64, one thread", fontsize=9)
    return figure


def main() -> None:
    figures = {"losses": links_and_losses, "speed-and-error": speed_against_error}
    parser = argparse.ArgumentParser(prog="python -m bench.figures", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=figures, default=list(figures))
    for name in parser.parse_args().only:
        figures[name]().savefig(IMAGES / f"{name}.png", dpi=80)


if __name__ == "__main__":
    main()
