"""Linear classifiers under the GEV link, for scikit-learn."""

from gevcore.integrations._host import require

require("sklearn", "sklearn")

from gevcore.integrations.sklearn._classifier import GEVClassifier
from gevcore.integrations.sklearn._search import GEVClassifierCV

__all__ = ["GEVClassifier", "GEVClassifierCV"]

# Pickles name this module, whatever file holds the code.
GEVClassifier.__module__ = GEVClassifierCV.__module__ = __name__
