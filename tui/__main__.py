"""The way in, for `bones` and `python -m tui` alike."""

import gc


def main() -> int:
    # Importing makes much that lasts and little garbage.
    gc.disable()
    from tui import cli

    gc.freeze()
    gc.enable()
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
