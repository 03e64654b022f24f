"""Markdown tables and reliability plots from the stored splits."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import brier_score_loss, f1_score

from bench.experiment.methods import METHODS

# The splits of each data set, as `run_split` returns them.
Results = dict[str, list[dict]]

GEV_METHODS = [name for name, method in METHODS.items() if method.xis != (None,)]
# The bins narrow towards 0, where most rows lie.
BIN_EDGES = np.array([0.01, 0.05, 0.15, 0.3, 0.5, 0.75])
LEAST_BIN_COUNT = 10


def _field(splits: list[dict], method: str, key: str) -> np.ndarray:
    return np.array([split["methods"][method][key] for split in splits])


def _labels(splits: list[dict]) -> np.ndarray:
    return np.array([split["labels"] for split in splits])


def _brier(splits: list[dict], method: str) -> np.ndarray:
    return np.array(
        [*map(brier_score_loss, _labels(splits), _field(splits, method, "probabilities"))]
    )


def brier(splits: list[dict], method: str) -> str:
    return f"{_brier(splits, method).mean():.4f}"


def difference(splits: list[dict], method: str) -> str:
    """The Brier score minus logistic regression's, in percent, its standard error, and the wins.

    The splits share rows, so they are not independent. To allow for that, the ratio of test rows
    to training rows is added to the 1/n in the variance of the mean.
    """
    logistic = _brier(splits, "logistic")
    percents = 100 * (_brier(splits, method) - logistic) / logistic.mean()
    error = percents.std(ddof=1) * np.sqrt(1 / len(splits) + 20 / 80)
    return f"{percents.mean():+.1f} ± {error:.1f} ({np.count_nonzero(percents < 0)})"


def f_measure(splits: list[dict], method: str) -> str:
    flagged = (
        _field(splits, method, "probabilities") >= _field(splits, method, "threshold")[:, None]
    )
    return f"{np.mean([*map(f1_score, _labels(splits), flagged)]):.3f}"


def shapes(splits: list[dict], method: str) -> str:
    chosen = _field(splits, method, "xi")
    xi, count = Counter(sorted(chosen)).most_common(1)[0]
    return f"{xi:g} ({count}); {chosen.min():g} to {chosen.max():g}"


def certain_errors(splits: list[dict], method: str) -> str:
    return str(np.count_nonzero(_field(splits, method, "probabilities") == ~_labels(splits)))


def seconds(splits: list[dict], method: str) -> str:
    fit, search = (_field(splits, method, key).mean() for key in ("fit_seconds", "search_seconds"))
    return f"{1000 * fit:.1f} / {search:.2f}"


def _table(results: Results, title: str, cell: Callable[..., str], methods: list[str]) -> str:
    rows = [["method", *results], ["---", *["--:"] * len(results)]]
    rows += [[name, *(cell(splits, name) for splits in results.values())] for name in methods]
    return "\n".join([f"**{title}**\n", *(f"| {' | '.join(row)} |" for row in rows)])


def tables(results: Results) -> str:
    everything = [*METHODS, "base rate"]
    rivals = [name for name in everything if name != "logistic"]
    contents = [
        ("Brier score", brier, everything),
        (
            "Change in Brier score from logistic, % ± standard error (splits won)",
            difference,
            rivals,
        ),
        ("F-measure", f_measure, everything),
        ("Commonest ξ (splits that chose it); range of ξ", shapes, GEV_METHODS),
        ("Test rows whose true class got probability 0, in all splits", certain_errors, [*METHODS]),
        ("CPU time: final fit in ms / whole search in s", seconds, [*METHODS]),
    ]
    return "\n\n".join(_table(results, *content) for content in contents)


def reliability(splits: list[dict], method: str) -> tuple[np.ndarray, np.ndarray]:
    """The mean probability and the share of positives in each bin, over all the test rows."""
    probabilities = _field(splits, method, "probabilities").ravel()
    bins = np.digitize(probabilities, BIN_EDGES)
    counts = np.bincount(bins)
    full = counts >= LEAST_BIN_COUNT
    predicted, observed = (np.bincount(bins, v) for v in (probabilities, _labels(splits).ravel()))
    return predicted[full] / counts[full], observed[full] / counts[full]


def reliability_plot(results: Results) -> Figure:
    """A column for each set: the GEV methods above and the baselines below, each with logistic."""
    figure = Figure(figsize=(2.2 * len(results) + 2.4, 5.3), layout="constrained")
    axes = figure.subplots(2, len(results), sharex=True, sharey=True, squeeze=False)
    groups = [*GEV_METHODS, "logistic"], [name for name in METHODS if name not in GEV_METHODS]
    for row, methods in zip(axes, groups, strict=True):
        for panel, (name, splits) in zip(row, results.items(), strict=True):
            panel.plot([0, 1], [0, 1], ":", color="grey")
            for method in methods:
                index = [*METHODS].index(method)
                colour = "black" if method == "logistic" else f"C{index}"
                style = {"color": colour, "marker": "os^.DvPX"[index], "markersize": 4}
                if index == 0:
                    # The markers are wide rings, because the canonical curve often hides this one.
                    style |= {"markersize": 9, "fillstyle": "none"}
                panel.plot(*reliability(splits, method), label=method, linewidth=1, **style)
            panel.set(title=name, aspect="equal")
        row[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.supxlabel("predicted probability")
    figure.supylabel("share of positives")
    return figure
