"""Fit a layout to a picture."""
