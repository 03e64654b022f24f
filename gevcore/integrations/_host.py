"""Helps an integration to find its host library, and to make functions from the catalogue."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from inspect import Parameter, Signature
from typing import Any, TypeVar

from gevcore._catalogue import Function, Loss

T = TypeVar("T")


def require(extra: str, *modules: str) -> None:
    """If one of the modules is missing, raise an error that says how to install the extra."""
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(
                f"gevcore.integrations.{extra} needs {module}, which is not installed. Run "
                f'`pip install "gevcore[{extra}]"`, or `pip install ".[{extra}]"` in a clone.',
                name=module,
            )


def _rename(function: Callable[..., Any], name: str) -> None:
    function.__name__ = function.__qualname__ = name
    # torch.compile limits the recompilations of each code object, so give each function its own.
    function.__code__ = function.__code__.replace(co_name=name, co_qualname=name)


def named(function: Callable[..., T], row: Loss) -> Callable[..., T]:
    """Rename a closure to NAME_loss, and fill in its docstring's template from the row."""
    _rename(function, f"{row.name}_loss")
    function.__doc__ = row.docstring(function.__doc__)
    return function


def namespace(
    scope: dict[str, Any], evaluate: Callable[..., T], rows: Iterable[Function]
) -> list[str]:
    """Add to a host's module, such as `special`, a function for each row that belongs there.

    `scope` is the module's globals. Each function calls `evaluate(symbol, *arguments)`. This
    returns the functions' names.
    """
    package, _, module = scope["__name__"].rpartition(".")
    nature = f"It takes arrays or numbers, which broadcast. `help({module})` has its derivatives."

    def function_for(row: Function) -> Callable[..., T]:
        name, symbol, count = row.name, row.symbol, len(row.arguments)
        usage = f"{name}({', '.join(row.arguments)})"

        def function(*arguments: Any) -> T:
            if len(arguments) != count:
                raise TypeError(f"{usage} takes {count} arguments, but got {len(arguments)}")
            return evaluate(symbol, *arguments)

        _rename(function, name)
        function.__module__, function.__doc__ = scope["__name__"], row.docstring(package, nature)
        parameters = [Parameter(argument, Parameter.POSITIONAL_ONLY) for argument in row.arguments]
        function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return function

    functions = {row.name: function_for(row) for row in rows if row.module == module}
    scope.update(functions)
    return sorted(functions)
