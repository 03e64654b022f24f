"""Without its host, each integration says what to install."""

import importlib.util
import pkgutil
import runpy
import sys

import pytest

import gevcore.integrations

MODULES = pkgutil.iter_modules(gevcore.integrations.__path__)


@pytest.mark.parametrize("host", [each.name for each in MODULES if not each.name.startswith("_")])
def test_a_missing_host_names_its_extra(host, monkeypatch):
    source = importlib.util.find_spec(f"gevcore.integrations.{host}").origin
    monkeypatch.setitem(sys.modules, host, None)
    with pytest.raises(ModuleNotFoundError, match=rf'pip install "gevcore\[{host}\]"'):
        runpy.run_path(source)
