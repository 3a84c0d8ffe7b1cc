"""Move numbers: `digits` reads each cell, `sequence` shares the numbers out, and `sheet` puts them in a reading."""
