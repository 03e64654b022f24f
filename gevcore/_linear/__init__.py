"""Fits a linear model under a GEV loss. It knows nothing of labels or estimators."""
