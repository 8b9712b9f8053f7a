"""What tells one save from another: who played what, and who was ahead."""

from collections import Counter

from engine import games
from engine.evening.digest import Digest
from engine.session.players import Player
from engine.text import listed
from saves.library import SaveFile
from tui.words.phrases import signed


def played(save: SaveFile, form: str) -> str:
    """When a save was last played, in the form that `strftime` takes."""
    return f"{save.played:{form}}" if save.played else "no date"


def games_played(digest: Digest) -> str:
    """A save's games in words, the latest first: `Farked (3); Sabacc`."""
    titles = Counter(reversed(digest.titles))
    return "; ".join(f"{each} ({times:,})" if times > 1 else each for each, times in titles.items())


def players(digest: Digest) -> str:
    """A save's players in words, whoever was ahead first: `Ann +30, Bo, Cy`."""
    best = digest.players[0].gain
    return ", ".join(
        f"{each.name} {signed(best)}" if each.gain == best > 0 else each.name
        for each in digest.players
    )


def described(digest: Digest) -> tuple[str, str]:
    """Where play stands, and everyone's coins."""
    before = f" Played: {games_played(digest)}." if len(digest.games) > 1 else ""
    return f"{where(digest)}.{before}", f"{listed(map(_purse, digest.players))}."


def where(digest: Digest) -> str:
    about = games.find(digest.games[-1]).about
    if digest.winners is None:
        state = f"in play, {about.chapter} {digest.chapter}"
    else:
        state = f"won by {listed(digest.winners)}" if digest.winners else "abandoned"
    branch = " (a branch)" if digest.is_branch else ""
    if run := digest.run:
        return f"The road, {run.won} of {run.length} houses won{', over' * run.is_over}{branch}"
    return f"{digest.titles[-1]}, game {len(digest.games)}, {state}{branch}"


def keywords(digest: Digest) -> str:
    names = (player.name for player in digest.players)
    return " ".join((*names, *set(digest.games), games_played(digest), where(digest)))


def _purse(player: Player) -> str:
    gain = f" ({signed(player.gain)})" if player.gain else ""
    return f"{player.name} {'has' if player.seated else 'left with'} {player.purse:,}{gain}"
