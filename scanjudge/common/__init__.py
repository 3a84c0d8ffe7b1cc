"""What every other package may use: printable shapes, and small helpers for words and frozen data."""
