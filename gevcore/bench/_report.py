"""The benchmark's table."""

from typing import Any

HEADER = (
    f"{'kernel':18}{'setting':16}{'contender':22}{'ns/element':>10} {'(min-max)':20}"
    f"{'time ratio':>10}{'worst eps':>10}{'in units':>10}"
)
LEGEND = """
The ratio is to gevcore's time. Scores are from N(-0.5, 1.5^2), or from N(-2, 1) where "rare".
"worst eps" is the raw relative error. "in units" is in those of the accuracy contract: for the
losses and cdf, eps (1 + kappa), where kappa is the condition number."""


def line(row: dict[str, Any]) -> str:
    spread = f"({row['min_ns']:.2f}-{row['max_ns']:.2f})"
    errors = row["worst_error_eps"], row["worst_error_units"]
    return (
        f"{row['kernel']:18}{row['setting']:16}{row['contender']:22}{row['median_ns']:10.2f} "
        f"{spread:20}{row['ratio']:10.2f}"
    ) + "".join(f"{error:10.3g}" for error in errors if error is not None)
