"""Walks a public module's names, and checks what `help` shows of each."""

import doctest
import inspect
import re

import numpy as np

import gevcore
from gevcore import gev
from gevcore._catalogue import FUNCTIONS

ROWS = {getattr(getattr(gevcore, row.module), row.name): row for row in FUNCTIONS}
# Users never call these classes, so their constructors' arguments need no description.
NOT_CALLED = (gev.Fit, gev.FitStatus)


def members(cls):
    """The public methods and properties, except those inherited from another library."""
    for name in dir(cls):
        member = inspect.getattr_static(cls, name, None)
        for wrapped in ("fget", "__func__", "fn"):
            member = getattr(member, wrapped, member)
        ours = inspect.isfunction(member) and member.__module__.startswith("gevcore")
        if ours and (name == "__call__" or not name.startswith("_")):
            yield name, member


def public_names(module, exported=False):
    """(name, object, whether it needs an example) for the module and all that it exports."""
    yield module.__name__, module, exported or not module.__all__
    for name in module.__all__:
        item, title = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(item):
            yield from public_names(item, exported=True)
        else:
            yield title, item, True
        if inspect.isclass(item):
            yield from ((f"{title}.{key}", member, False) for key, member in members(item))


def arguments(item):
    if isinstance(item, np.ufunc):
        return ROWS[item].arguments
    if inspect.ismodule(item) or item in NOT_CALLED:
        return ()
    return [name for name in inspect.signature(item).parameters if not name.startswith("_")]


def described(text):
    """The names that head an entry under Parameters, or stand in backticks."""
    section = re.search(r"^Parameters\n-+\n(.*?)(\n\n|\Z)", text, re.M | re.S)
    heads = re.findall(r"^\S[^:\n]*", section[1], re.M) if section else []
    return set(re.findall(r"\w+", " ".join(heads + re.findall(r"`[^`]+`", text))))


def gaps(module):
    """A line for each name whose own docstring, one of its arguments or its example is missing."""
    for name, item, needs_example in public_names(module):
        text = inspect.cleandoc(item.__doc__ or "")
        if not text:
            yield f"{name} has no docstring"
        if missing := {*arguments(item)} - {"self", "cls"} - described(text):
            yield f"{name} does not describe {', '.join(sorted(missing))}"
        examples = doctest.DocTestParser().get_examples(text)
        used = name.rpartition(".")[2] in re.findall(r"\w+", "".join(e.source for e in examples))
        if needs_example and not (used and any(example.want for example in examples)):
            yield f"{name} has no example with a result"


def failed_examples(module):
    """doctest's report of each example that fails. Each docstring runs in a fresh namespace."""
    reports, runner = [], doctest.DocTestRunner(verbose=False)
    for name, item, _ in public_names(module):
        test = doctest.DocTestParser().get_doctest(item.__doc__ or "", {}, name, None, None)
        runner.run(test, out=reports.append)
    assert runner.tries
    return reports
