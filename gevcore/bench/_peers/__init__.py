"""The peers that need no compiler, by library. A library is imported when a case first needs it."""

from collections.abc import Iterable
from importlib.util import find_spec

from gevcore.bench._peers import by_jax, by_scipy, by_sklearn, by_torch
from gevcore.bench._peers.peer import Peer

LIBRARIES = {
    "sklearn": by_sklearn.PEERS,
    "scipy": by_scipy.PEERS,
    "jax": by_jax.PEERS,
    "torch": by_torch.PEERS,
}


def installed(libraries: Iterable[str] = LIBRARIES) -> list[Peer]:
    """The peers from each of these libraries that is installed."""
    return [
        peer
        for name in LIBRARIES
        if name in libraries and find_spec(name)
        for peer in LIBRARIES[name]
    ]
