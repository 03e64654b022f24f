"""The Fenchel-Young loss for LightGBM: a native objective and a scikit-learn classifier."""

from gevcore.integrations._host import require

require("lightgbm", "lightgbm", "sklearn")

from gevcore.integrations.lightgbm._classifier import GEVClassifier
from gevcore.integrations.lightgbm._objective import Objective, predict

__all__ = ["GEVClassifier", "Objective", "predict"]

# Pickles must name this public module, so that the private files can be renamed.
GEVClassifier.__module__ = Objective.__module__ = predict.__module__ = __name__
