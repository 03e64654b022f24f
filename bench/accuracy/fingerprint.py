"""A hash of the code that a function's reference values depend on.

The hash starts from the function's definitions and follows every name that they use. It reads
syntax trees, so comments, docstrings, annotations and layout do not count, and nor do the limits.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import gevcore._accuracy
from gevcore._accuracy.quantities import OTHERS, QUANTITIES

# These modules judge or list results, and compute no reference value.
_NOT_DEFINITIONS = ("contract", "limit", "quantities")
# Every reference is evaluated through these methods.
_MACHINERY = ("value", "condition", "__init__", "__getattr__")

Definitions = dict[str, list[ast.stmt]]


def sources() -> list[str]:
    paths = sorted(Path(gevcore._accuracy.__file__).parent.glob("*.py"))
    paths.append(Path(__file__).with_name("differences.py"))
    return [path.read_text("utf-8") for path in paths if path.stem not in _NOT_DEFINITIONS]


def definitions(texts: Iterable[str]) -> Definitions:
    """The functions, methods and constants in these sources, by name."""
    found = defaultdict(list)
    for top in (node for text in texts for node in ast.parse(text).body):
        for node in top.body if isinstance(top, ast.ClassDef) else [top]:
            match node:
                case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                    found[name].append(node)
                case ast.Assign(targets=targets):
                    for name in _names(*targets):
                        found[name].append(node)
    return dict(found)


def _names(*trees: ast.AST) -> set[str]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return attributes | {node.id for node in nodes if isinstance(node, ast.Name)}


def _plain(node: Any) -> Any:
    """A tree as nested lists. Empty fields are left out, since newer Pythons have more of them."""
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return ascii(node)
    return [type(node).__name__] + [
        (field, _plain(value))
        for field, value in ast.iter_fields(node)
        if value not in (None, []) and field not in ("annotation", "returns")
    ]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _current() -> Definitions:
    return definitions(sources())


def fingerprint(function: str, known: Definitions | None = None) -> bytes:
    """For one row of the catalogue. `known` replaces the definitions in the tree."""
    known = known or _current()
    outputs = [q for q in (QUANTITIES | OTHERS).values() if q.function == function]
    reached: set[str] = set()
    new = {*_MACHINERY, *(output.name for output in outputs)}
    while new := (new & known.keys()) - reached:
        reached |= new
        new = _names(*(node for name in new for node in known[name]))
    code = [_plain(known[name]) for name in sorted(reached)]
    return hashlib.sha256(repr((code, [list(q.varied) for q in outputs])).encode()).digest()


def fingerprint_of_series() -> bytes:
    """For all of taylor.py, and the incomplete gamma functions that it calls."""
    tree = ast.parse(Path(__file__).with_name("taylor.py").read_text("utf-8"))
    return hashlib.sha256(repr(_plain(tree)).encode() + fingerprint("gamma_upper")).digest()
