"""The `scanjudge` command."""

from scanjudge.cli.judge import judge as main

__all__ = ["main"]
