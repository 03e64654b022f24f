"""The record: one line of JSON in a booster's model file, which holds its link and labels."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from gevcore import FenchelYoungLoss
from gevcore._inputs import Array
from gevcore._labels import Classes
from gevcore._link import ClassifierLink

RECORD_KEY = "gevcore"
# The newest format. Format 1 has no fields for the positive class or for smoothing. A model that
# needs neither is still written in format 1, so that gevcore 0.1.0 can read it.
_RECORD_FORMAT = 2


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


def _link_from_json(fields: dict[str, Any]) -> ClassifierLink:
    xi = FenchelYoungLoss(fields["xi"]).xi
    if fields["format"] == 1:
        return ClassifierLink(xi)
    smoothing, rate = float(fields["smoothing"]), float(fields["base_rate"])
    if not (0 <= smoothing <= 1 and 0 <= rate <= 1):
        raise ValueError(f"smoothing is {smoothing} and base_rate is {rate}")
    return ClassifierLink(xi, (0, 1).index(fields["positive"]), smoothing, rate)


@dataclass(frozen=True)
class Record:
    """What a saved model needs that the host does not store. The host does store the start.

    `classes` is None for labels that JSON cannot hold, such as instances of a user's class.
    `automatic` says that the link's smoothing was asked for as "auto".
    """

    link: ClassifierLink
    classes: Array | None = field(default_factory=lambda: np.arange(2))
    automatic: bool = False

    def to_text(self) -> str:
        """The record as one line of ASCII, whatever characters the labels contain."""
        classes = None if self.classes is None else _classes_to_json(self.classes)
        fields = {"format": 1, "xi": self.link.xi, "classes": classes}
        if self.link != ClassifierLink(self.link.xi):
            fields |= {"format": 2, **self.link._asdict(), "automatic": bool(self.automatic)}
        return json.dumps(fields)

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
                return cls(_link_from_json(fields), classes, fields.get("automatic", False))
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

    def parameters(self) -> dict[str, Any]:
        """The parameters that a classifier takes on when it loads this model."""
        return {
            "xi": self.link.xi,
            "pos_label": None if self.link.positive else self.stored_classes()[0],
            "smoothing": "auto" if self.automatic else self.link.smoothing,
        }

    def check_classes(self, classes: Classes) -> None:
        """Raise if the model would continue training with other labels or another positive class.

        A model with the labels 0 and 1, where 1 is positive, may continue with any two labels.
        """
        new = classes.labels.tolist()
        old = new if self.classes is None else self.classes.tolist()
        if old == new and self.link.positive != classes.positive:
            raise ValueError(
                f"the model to continue has {old[self.link.positive]!r} as its positive class; "
                "pass that as pos_label"
            )
        if old != new and (old, self.link.positive) != ([0, 1], 1):
            raise ValueError(f"the model to continue has the classes {old}, but y has {new}")
