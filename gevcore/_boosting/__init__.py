"""The code that the XGBoost and LightGBM integrations share. It imports neither library."""
