"""The record of xi and the labels, which is saved inside the host's own model file."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from gevcore import FenchelYoungLoss
from gevcore._inputs import Array

RECORD_KEY = "gevcore"
_RECORD_FORMAT = 1


def _classes_to_json(classes: Array) -> dict[str, Any] | None:
    values = classes.tolist()
    if classes.dtype.kind in "mM":
        values = classes.astype(np.int64).tolist()
    elif classes.dtype.kind == "S":
        values = [value.decode("latin-1") for value in values]
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    if not all(isinstance(value, str | int | float) for value in values):
        return None
    return {"dtype": classes.dtype.str, "values": values}


def _classes_from_json(dtype: str, values: list[Any]) -> Array:
    if np.dtype(dtype).kind == "S":
        values = [value.encode("latin-1") for value in values]
    return np.array(values, dtype).reshape(2)


@dataclass(frozen=True)
class Record:
    """What a model needs beyond the host's own file, which already holds the start.

    `classes` is None for labels that JSON cannot hold, such as instances of a user's class.
    """

    xi: float
    classes: Array | None = field(default_factory=lambda: np.arange(2))

    def to_text(self) -> str:
        """One line of ASCII, whatever the labels hold."""
        classes = None if self.classes is None else _classes_to_json(self.classes)
        return json.dumps({"format": _RECORD_FORMAT, "xi": self.xi, "classes": classes})

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        if text is None:
            raise ValueError(
                "this model has no record of xi and the start, so its probabilities are unknown; "
                "train it with GEVClassifier or Objective.train, or call Objective.finish on it"
            )
        try:
            fields = json.loads(text)
            if fields["format"] <= _RECORD_FORMAT:
                classes = fields["classes"] and _classes_from_json(**fields["classes"])
                return cls(FenchelYoungLoss(fields["xi"]).xi, classes)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise ValueError(f"this model's record of xi is damaged: {error!r}") from None
        raise ValueError(
            f"this model's record has format {fields['format']}, and this release reads up to "
            f"{_RECORD_FORMAT}; upgrade gevcore"
        )

    def stored_classes(self) -> Array:
        if self.classes is None:
            raise ValueError(
                "the model's class labels are Python objects, which the host's file cannot hold; "
                "pickle the classifier, or train on strings or numbers"
            )
        return self.classes

    def check_classes(self, classes: Array) -> None:
        """Refuse to continue a model on other labels. 0 and 1 stand for any pair."""
        if self.classes is not None and self.classes.tolist() not in ([0, 1], classes.tolist()):
            raise ValueError(
                f"the model to continue has the classes {self.classes.tolist()}, "
                f"but y has {classes.tolist()}"
            )
