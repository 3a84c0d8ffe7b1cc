"""One module a game, named as the game is, each with a `GAME`."""
