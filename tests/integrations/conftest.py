from importlib.util import find_spec

import numpy as np
import pytest

if find_spec("jax"):
    import jax.experimental

    # Its home before JAX 0.8.
    if not hasattr(jax, "enable_x64"):
        jax.enable_x64 = jax.experimental.enable_x64


@pytest.fixture
def sound_estimator_checks(monkeypatch):
    """To make two classes, scikit-learn 1.6 sets the first row's against the rest. Its check of
    weights shuffles the rows, and so compares the fits of two different problems."""
    import sklearn

    def least_against_the_rest(_, y):
        return np.minimum(y, y.min() + 1) if y.size else y

    if sklearn.__version__.startswith("1.6."):
        name = "sklearn.utils.estimator_checks._enforce_estimator_tags_y"
        monkeypatch.setattr(name, least_against_the_rest)
