"""What XGBoost and LightGBM share. It imports neither."""
