"""The rules pages, in Markdown. Whatever the engine declares is taken from the engine."""

from collections.abc import Sequence
from pathlib import Path
from string import Template

from engine import games
from engine.bots import has_expert
from engine.options import Option, Preset, spell
from engine.rules import About
from tui.games import page_of, wording_of
from tui.words.phrases import markdown_table


def seats(about: About) -> str:
    return f"{about.fewest} to {about.most}"


def no_skill(about: About) -> str:
    """Empty for a game in which a bot can be an expert."""
    if has_expert(about.name):
        return ""
    why = "is a game of luck" if about.verbs else "has no choices"
    return f"{about.title} {why}, so an expert bot is no better at it than a casual one."


def opening(about: About) -> str:
    """The first paragraph of a game's page, as plain text."""
    return " ".join(
        page_of(about.name).partition("\n\n")[0].replace("*", "").replace("`", "").split()
    )


def overview() -> str:
    abouts = [rules.about for rules in games.every()]
    rows = [(f"`{about.name}`", about.summary, seats(about), about.length) for about in abouts]
    table = markdown_table(("Game", "What it is", "Seats", "Length"), rows)
    return f"# The games\n\n{table}\n\n{_text('every_game')}"


def rules_page(game: str) -> str:
    about = games.find(game).about
    page = Template(page_of(about.name)).substitute(wording_of(about.name).page_tables())
    rules, heading, credits = page.partition("## Credits")
    sections = [
        f"# {about.title}",
        f"For {seats(about)} seats. Rulings of our own are marked (house). {no_skill(about)}",
        rules.strip(),
    ]
    if about.verbs:
        moves = [(f"`{verb.example}`", verb.help) for verb in about.verbs]
        sections += ["## Typed moves", markdown_table(("In plain mode", "Does"), moves)]
    sections += ["## Options", _options(about.all_options), _presets(about.presets)]
    if about.traits:
        sections += ["## Seats", _options(about.traits), _presets(about.characters)]
    sections += [_text("every_game"), heading + credits]
    return "\n\n".join(section.strip() for section in sections if section) + "\n"


def common_keys() -> str:
    return f"\n{_text('common_keys')}"


def _text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")


def _options(options: Sequence[Option]) -> str:
    return "\n".join(
        f"- `{option.key}` ({spell(option.default) or 'none'}): {option.help} "
        f"Takes {option.allowed()}."
        for option in options
    )


def _presets(presets: Sequence[Preset]) -> str:
    rows = [
        (preset.name, preset.help, " ".join(f"`{k}={spell(v)}`" for k, v in preset.values.items()))
        for preset in presets
    ]
    return markdown_table(("Ready-made", "What it is", "Sets"), rows) if rows else ""
