"""What a shell is offered when Tab is pressed."""

import os
import re

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    add_completion_class,
    split_arg_string,
)

from engine import games
from engine.options import spell
from saves import library
from saves.presets import Characters, Variants, typed_name
from tui.setup.shorthand import CHARACTER

_BASH = """\
%(complete_func)s() {
    local type value
    while IFS=, read -r type value; do
        [[ $type == file ]] && compopt -o default
        [[ $type == plain ]] || continue
        COMPREPLY+=("$value")
        [[ $value == *= ]] && compopt -o nospace
        [[ $value == *[^[:alnum:]_=-]* ]] && compopt -o filenames
    done < <(_BONES_LINE=${COMP_LINE:0:COMP_POINT} _BONES_PIECE=$2 \\
        %(complete_var)s=bash_complete "${1/#\\~\\//$HOME/}")
    return 0
}
complete -o nosort -F %(complete_func)s %(prog_name)s
"""


@add_completion_class
class Bash(BashComplete):
    """Bash completion that, unlike Click's, copes with words broken at `=` and `:`."""

    source_template = _BASH

    def get_completion_args(self) -> tuple[list[str], str]:
        if "_BONES_LINE" not in os.environ:
            # Click's own script, which somebody has kept in a file.
            return super().get_completion_args()
        # The mark makes a last word even where none has been begun.
        *before, typed = split_arg_string(os.environ["_BONES_LINE"] + "_")
        return before[1:], typed[:-1]

    def get_completions(self, args: list[str], incomplete: str) -> list["CompletionItem[str]"]:
        """The completions, cut to the last piece of the word, which is all that bash replaces."""
        piece = re.sub(r"\\(.)", r"\1", os.environ.get("_BONES_PIECE", incomplete))
        kept = re.sub(r"^--\w+=", "", incomplete.removesuffix(piece))
        offered = super().get_completions(args, incomplete)
        return [CompletionItem(item.value.removeprefix(kept), item.type) for item in offered]


def game_names(context: click.Context, typed: str) -> list["CompletionItem[str]"]:
    return _starting(typed, list(games.PLAYABLE))


def saves(context: click.Context, typed: str) -> list["CompletionItem[str]"]:
    """Complete a session's name, or else leave it to the shell to complete a path."""
    names = [library.name_of(path) for path in library.sessions()]
    return (os.sep not in typed and _starting(typed, names)) or [CompletionItem(typed, "file")]


def options(context: click.Context, typed: str) -> list["CompletionItem[str]"]:
    game = _game(context)
    declared = games.find(game).about.all_options if game else ()
    if "=" not in typed:
        return _starting(typed, [f"{option.key}=" for option in declared])
    pairs = [f"{option.key}={spell(value)}" for option in declared for value in option.few_values()]
    return _starting(typed, pairs)


def variants(context: click.Context, typed: str) -> list["CompletionItem[str]"]:
    """Complete one of the game's variants, or else leave it to the shell to complete a path."""
    game = _game(context)
    names = [typed_name(each) for each in Variants(game, files=True).presets] if game else []
    return _starting(typed.lower(), names) or [CompletionItem(typed, "file")]


def characters(context: click.Context, typed: str) -> list["CompletionItem[str]"]:
    """Complete a character's name, after `character=` in a seat."""
    before, key, _ = typed.rpartition(f",{CHARACTER}=")
    presets = Characters(files=True).presets if key else []
    return _starting(typed, [f"{before}{key}{typed_name(each)}" for each in presets])


def _game(context: click.Context) -> str | None:
    # While an option lacks its value, Click leaves the arguments unparsed.
    words = (context.params.get("game"), *context.args)
    return next((word for word in words if word in games.PLAYABLE), None)


def _starting(typed: str, words: list[str]) -> list["CompletionItem[str]"]:
    return [CompletionItem(word) for word in words if word.startswith(typed)]
