"""The networks, their training and the calibration of their thresholds."""
