"""What the hosts' modules do on import: look for the host, and name their loss functions."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TypeVar

from gevcore._catalogue import Loss

T = TypeVar("T")


def require(extra: str, *modules: str) -> None:
    """Raise, with the command that installs the extra, unless the modules can be found."""
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(
                f"gevcore.integrations.{extra} needs {module}, which is not installed. Run "
                f'`pip install "gevcore[{extra}]"`, or `pip install ".[{extra}]"` in a clone.',
                name=module,
            )


def named(function: Callable[..., T], row: Loss) -> Callable[..., T]:
    """Make a closure pass for a module's NAME_loss, with the row's fields in its docstring."""
    name = function.__name__ = function.__qualname__ = f"{row.name}_loss"
    # torch.compile counts its recompilations by code object.
    function.__code__ = function.__code__.replace(co_name=name, co_qualname=name)
    function.__doc__ = function.__doc__ and function.__doc__.format(**row._asdict())
    return function
