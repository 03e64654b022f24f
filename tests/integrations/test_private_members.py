"""The private members that we touch exist in each host, and only its _compat.py touches them."""

import ast
import re
from pathlib import Path

import numpy as np
import pytest

import gevcore.integrations

X, Y = np.arange(200.0)[:, None], np.arange(200) % 3 == 0


def torch_objects(torch):
    return torch, torch._C, torch.autograd.forward_ad, torch.distributions.Normal(0, 1)


def xgboost_objects(xgb):
    model = xgb.XGBClassifier(n_estimators=1).fit(X, Y)
    return xgb, model, model.get_booster()


def lightgbm_objects(lgb):
    model = lgb.LGBMClassifier(n_estimators=1, verbose=-1).fit(X, Y)
    return lgb, lgb.basic, model, model.booster_


def private_names(path):
    """The attributes and methods whose names begin with one underscore."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for methods in (node.body for node in nodes if isinstance(node, ast.ClassDef)):
        names |= {node.name for node in methods if isinstance(node, ast.FunctionDef)}
    return {name for name in names if re.match("_[^_]", name)}


@pytest.mark.parametrize(
    ("host", "stock_objects"),
    [("torch", torch_objects), ("xgboost", xgboost_objects), ("lightgbm", lightgbm_objects)],
)
def test_private_members(host, stock_objects):
    # A member that we set must be looked for on a stock object: setting one never fails.
    members = {name for each in stock_objects(pytest.importorskip(host)) for name in dir(each)}
    folder = Path(gevcore.integrations.__file__).with_name(host)
    touched = {path.name: private_names(path) for path in folder.glob("*.py")}
    assert touched["_compat.py"]
    missing = touched.pop("_compat.py") - members
    assert not missing, f"this release of {host} has no {sorted(missing)}"
    for file, names in touched.items():
        assert not names & members, f"{file} touches {sorted(names & members)}; use _compat.py"
