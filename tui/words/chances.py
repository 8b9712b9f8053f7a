"""Chances in words, for where there is room."""


def spelled_out(chance: str) -> str:
    """Spell `~35%` as `about 35%`. A bound, such as `~<1%`, is rough enough without it."""
    bare = chance.removeprefix("~")
    return f"about {bare}" if bare != chance and bare[:1].isdigit() else bare
