"""Linear classifiers under the GEV link, for scikit-learn."""

from gevcore.integrations._host import require

require("sklearn", "sklearn")

from gevcore.integrations.sklearn._classifier import GEVClassifier
from gevcore.integrations.sklearn._search import GEVClassifierCV

__all__ = ["GEVClassifier", "GEVClassifierCV"]

# Pickles must name this public module, so that the private files can be renamed.
GEVClassifier.__module__ = GEVClassifierCV.__module__ = __name__
