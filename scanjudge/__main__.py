"""`python -m scanjudge` is the `scanjudge` command."""

from scanjudge.cli import main

if __name__ == "__main__":
    main(prog_name="scanjudge")
