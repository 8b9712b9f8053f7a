"""The next game of a session, as it is being set up."""

from engine.hosting.commands import (
    BuyIn,
    ChangeSeat,
    ChooseDice,
    Join,
    Leave,
    Reorder,
    StartGame,
    StartKnockout,
    Wager,
)
from engine.hosting.commands.seats import SeatChange
from engine.hosting.roles import KEYBOARD, Role
from engine.hosting.summaries import Evening
from engine.hosting.updates import Attendance
from engine.names import same_name
from engine.options import CARRIED_OVER, Value
from engine.session.players import DEFAULT_PURSE, NPC, PERSON, WAGER, Player
from engine.text import listed
from tui.setup import menu
from tui.setup.draft import BUY_IN, GUEST, REAL_DICE, Draft, SeatDraft


class NextDraft(Draft, kw_only=True):
    """The next game of a session. Its seats are listed in the order in which they will play."""

    evening: Evening
    keyboard: bool
    offered: dict[str, int]
    """The buy-in that the form has filled in, for each seat that may be offered one."""

    @staticmethod
    def following(
        evening: Evening, company: Attendance | None = None, *, role: Role = KEYBOARD
    ) -> "NextDraft":
        keyboard = role.keyboard
        options = {name: dict(chosen) for name, chosen in evening.options.items()}
        guests = company.present | company.absent if company else ()
        who = {p.name: p.bot or (GUEST if p.name in guests else PERSON) for p in evening.seated}
        who |= {p.name: NPC.key for p in evening.seated if p.traits.get(NPC.key) and not p.bot}
        seats = [SeatDraft.named(name, who[name]) for name in evening.next_order]
        for seat in seats:
            seat.staying = True
        last = evening.game
        # Whoever sat an ordinary game out has already declined.
        playing = evening.next_order if last.in_knockout else last.names
        offered = {name: 0 for name in playing if role.owner or name in role.seats}
        dice: dict[str, Value] = {REAL_DICE.key: evening.manual_dice_next}
        draft = NextDraft(
            last.about.name,
            seats,
            options,
            dice,
            evening=evening,
            keyboard=keyboard,
            offered=offered,
        )
        draft.chosen.update({option.key: last.options[option.key] for option in CARRIED_OVER})
        draft.invites_game_master = not keyboard or bool(
            company and company.game_master is not None
        )
        draft.offer_buy_ins()
        return draft

    def offer_buy_ins(self) -> None:
        """Fill in a buy-in while it is needed, unless somebody has typed another in its place."""
        for seat in (each for each in self.taken if each.staying and each.name in self.offered):
            if str(seat.values.get(BUY_IN.key, 0)) != str(self.offered[seat.name]):
                del self.offered[seat.name]
                continue
            seat.values[BUY_IN.key] = 0
            needed = max(DEFAULT_PURSE, self.price()) if seat in self.short_of_coins() else 0
            seat.values[BUY_IN.key] = self.offered[seat.name] = needed

    @property
    def at_keyboard(self) -> bool:
        return self.keyboard

    @property
    def is_newcomers(self) -> bool:
        return False

    def known(self, name: str) -> Player | None:
        at = same_name(name, [player.name for player in self.evening.players])
        return None if at is None else self.evening.players[at]

    def warnings(self) -> list[str]:
        price, short = self.price(), self.short_of_coins()
        saved = [
            seat.name
            for seat in self.taken
            if (known := self.known(seat.name)) and known.purse < price and seat not in short
        ]
        offer = f"Too little to play, so buying in: {listed(saved)}. A buy-in of 0 sits it out."
        return [offer, *super().warnings()] if saved else super().warnings()

    def next_game(self) -> StartGame | StartKnockout:
        self.offer_buy_ins()
        staying = [seat.name for seat in self.taken if seat.staying]
        changes: list[SeatChange] = [
            Leave(player.name) for player in self.evening.seated if player.name not in staying
        ]
        for seat in self.taken:
            changes += self._changes(seat)
        order = [seat.name for seat in self.taken]
        if order != [name for name in self.evening.next_order if name in staying]:
            changes.append(Reorder(tuple(order)))
        if (
            manual := bool(REAL_DICE.read(self.dice[REAL_DICE.key]))
        ) != self.evening.manual_dice_next:
            changes.append(ChooseDice(manual))
        if self.game == menu.KNOCKOUT:
            return StartKnockout(*self.knockout(), tuple(changes))
        return StartGame(self.game, self.chosen, tuple(changes))

    def _changes(self, seat: SeatDraft) -> list[SeatChange]:
        player, was = self.player(seat), self.known(seat.name)
        if not (seat.staying and was):
            return [Join(player.name, player.purse, player.bot, dict(player.traits))]
        changes: list[SeatChange] = []
        traits = {**was.traits, **player.traits}
        changed = {key for key, value in traits.items() if value != was.traits.get(key)}
        if player.bot != was.bot or changed - {WAGER.key}:
            changes.append(ChangeSeat(player.name, player.bot, traits))
        elif changed:
            changes.append(Wager(player.name, str(traits[WAGER.key])))
        if player.purse:
            changes.append(BuyIn(player.name, player.purse))
        return changes
