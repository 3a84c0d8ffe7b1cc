"""Every command, route and Python function, timed at the usual size and at a multiple of it."""
