"""The shapes of boards. Printed sheets depend on them, so a board that has been released never changes."""
