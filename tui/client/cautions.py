"""What a guest is told about how far the host must be trusted."""

from engine.hosting.updates import Update

CHOSEN_SEED = "The host chose this table's seed. Whoever knows it can foresee dice and bots."
LIVE_HANDS = "The host's machine holds every hidden hand, even while it is in play."


class Cautions:
    """Gives each caution once a visit, as soon as it applies."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def take_new(self, update: Update) -> list[str]:
        if update.role.keyboard or not update.status.company:
            return []
        evening = update.evening
        applies = {CHOSEN_SEED: evening.seed_is_chosen, LIVE_HANDS: evening.game.about.secrets}
        new = [text for text in applies if applies[text] and text not in self._told]
        self._told.update(new)
        return new
