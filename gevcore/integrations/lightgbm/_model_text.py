"""Stores the starting score and the record in the text of a LightGBM model.

LightGBM saves neither `init_score` nor attributes of ours, so the model's text is edited.
"""

import os
import re
from typing import Any, NoReturn

import lightgbm as lgb

from gevcore._boosting.record import RECORD_KEY, Record

BoosterSource = lgb.Booster | lgb.LGBMModel | str | os.PathLike[str]
_END_OF_PARAMETERS = "\nend of parameters\n"


class Booster(lgb.Booster):
    """A booster whose `refit` explains why it cannot work. It pickles as a plain `lgb.Booster`."""

    def refit(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise lgb.basic.LightGBMError(
            "refit takes its gradients from a built-in objective, so it cannot serve the GEV loss; "
            "train on the new rows, with this model as init_model to keep its trees"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (lgb.Booster,), self.__getstate__()


def as_booster(model: BoosterSource) -> lgb.Booster:
    if isinstance(model, lgb.LGBMModel):
        return model.booster_
    return model if isinstance(model, lgb.Booster) else Booster(model_file=os.fspath(model))


def record_text(booster: lgb.Booster) -> str | None:
    text = booster.model_to_string(num_iteration=1)
    found = re.search(rf"^\[{RECORD_KEY}: (.*)\]$", text, re.MULTILINE)
    return found[1] if found else None


def read_record(booster: lgb.Booster) -> Record:
    return Record.from_text(record_text(booster))


def _shift_first_tree(text: str, start: float) -> str:
    """A model's text, with the start added to every output of the first tree."""

    def shift(line: re.Match[str]) -> str:
        return line[1] + " ".join(repr(float(value) + start) for value in line[2].split())

    begin = text.index("\nTree=0\n")
    end = text.index("\n\n\n", begin)
    # A linear tree predicts from leaf_const, and from leaf_value where a feature is missing.
    outputs = r"^(leaf_value=|leaf_const=|internal_value=)(.*)$"
    tree = re.sub(outputs, shift, text[begin:end], flags=re.MULTILINE)
    growth = len(tree) - (end - begin)
    head = re.sub(
        r"(?<=\ntree_sizes=)\d+", lambda size: str(int(size[0]) + growth), text[:begin], count=1
    )
    return head + tree + text[end:]


def finished(booster: lgb.Booster, start: float, record: Record, rounds: int = -1) -> lgb.Booster:
    """Put the start in the first tree and the record among the parameters: both survive saving."""
    text = _shift_first_tree(booster.model_to_string(num_iteration=rounds), start)
    head, _, tail = text.rpartition(_END_OF_PARAMETERS)
    line = f"\n[{RECORD_KEY}: {record.to_text()}]\n"
    if type(booster) is lgb.Booster:
        booster.__class__ = Booster
    return booster.model_from_string(head.rstrip("\n") + line + _END_OF_PARAMETERS + tail)
