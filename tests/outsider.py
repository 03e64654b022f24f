"""Runs the manual's example projects as someone outside gevcore would."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run(*command, cwd, check=True, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=inherited | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == check, result.stdout
    return result.stdout


def write_examples(page, folder, source=""):
    """Write a page's titled examples as files, with gevcore's address in place of SOURCE."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    for name, code in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', text, re.M | re.S):
        (folder / name).write_text(code.replace("SOURCE", source), "utf-8")


def run_script(script, cwd, python=sys.executable, **environment):
    """Run a shell script with this Python's environment first on the path."""
    path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    return run("sh", "-e", script, cwd=cwd, PATH=path, **environment)


def assert_prints_its_promises(source, printed):
    promises = re.findall(r"(?:#|//|/\*) prints (.+?)(?: \*/)?$", source.read_text("utf-8"), re.M)
    assert promises
    assert all(promise in printed for promise in promises), printed
