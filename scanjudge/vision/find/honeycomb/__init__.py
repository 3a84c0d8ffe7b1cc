"""The finder of Hex boards with no markers. It is loaded only when the markers fail."""
