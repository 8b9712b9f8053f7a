"""The list of a session's games, from which the replay goes to another."""

from engine.replay import Replay
from tui.app.views.actions import GoToGame
from tui.client.narration import Narrator
from tui.drawing.layout import Size, fit
from tui.drawing.lines import Line, clickable, line
from tui.words import evening


def draw_games(replay: Replay, typed: str, size: Size) -> list[Line]:
    lines = [
        line("Click a game, or type its number and press enter: ", (f" {typed}_ ", "shout.gold"))
    ]
    for game in replay.games():
        label = f"{Narrator(game).title()}, {evening.outcome(game)}"
        ink = "turn" if game.number == replay.summary.number else "strong"
        lines.append(clickable(fit((label, ink), size.width), GoToGame(game.number)))
    return lines
