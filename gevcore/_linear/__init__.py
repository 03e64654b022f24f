"""Fits a linear model under a GEV loss. It takes arrays, and has no estimator interface."""
