"""Money and wagers between games, and the end of the evening."""

from collections.abc import Sequence

from tui.app.table_parts.part import TablePart
from tui.drawing.actions import Action
from tui.drawing.lines import Line, cut

END_THE_EVENING = Action(key="e", label="end the evening")
_IN_PLAY = Action(label=END_THE_EVENING.label)


class Ask(Action):
    """The action that begins a typed command for one seat, and asks for the rest of it."""

    word: str
    name: str
    question: str


class MoneyPart(TablePart):
    _listed_for: object = None
    _actions: Sequence[Action] = ()

    def actions(self) -> Sequence[Action]:
        update = self.client.update
        if not update.evening.game.outcome:
            return (_IN_PLAY,)
        if update is not self._listed_for:
            self._listed_for, self._actions = update, (END_THE_EVENING, *self._between_games())
        return self._actions

    def notices(self, width: int) -> Sequence[Line]:
        game = self.client.game
        if game.outcome or not any(game.wagers):
            return ()
        wagers = zip(game.names, game.wagers, strict=True)
        staked = "; ".join(f"{name}, {wager}" for name, wager in wagers if wager)
        return [cut((f"Wagered: {staked}", "gold"), width)]

    def perform(self, action: Action) -> None:
        client, app = self.client, self.screen.app
        if not isinstance(action, Ask):
            from tui.app.screens.settling import SettlingScreen

            app.push_screen(SettlingScreen(client))
            return
        from tui.app.screens.question import QuestionScreen
        from tui.client.orders import read_order

        def answer(typed: str) -> None:
            client.catch_up()
            text = " ".join(f"{action.word} {action.name} {typed}".split())
            if command := read_order(text, client.update):
                client.send(command)

        app.push_screen(
            QuestionScreen(action.word.capitalize(), action.question, answer, "", see_through=True)
        )

    def _between_games(self) -> list[Action]:
        role, evening = self.client.update.role, self.client.update.evening
        purses_may_change = not (evening.knockout and evening.knockout.coming)
        asks: list[Action] = []
        for player in evening.seated:
            name = player.name
            if not (role.owner or name in role.seats):
                continue
            other = next((each.name for each in evening.seated if each.name != name), name)
            has = f"{name} has {player.purse:,}."
            if player.purse and purses_may_change:
                cash = f"{has} How much comes off the table?"
                give = f"{has} To whom, and how much? As in: {other} {min(100, player.purse)}"
                asks.append(Ask("cash", name, cash, label=f"cash out for {name}"))
                asks.append(Ask("give", name, give, label=f"give from {name}'s purse"))
            wager = f"What does {name} stake on the next game? Leave it empty for nothing."
            asks.append(Ask("wager", name, wager, label=f"wager for {name}"))
        return asks
