"""The club in words: the tab, what goes in the book, and an evening's recap."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import groupby

from engine.evening.book import Book, Change, Closed, Counted, Paid, Renamed, Skipped
from engine.evening.money import CENTS, Owing, Party, Rate, spell_number
from engine.evening.recap import Contest, Recap
from engine.hosting.updates import BookNews
from engine.text import counted, folded, listed
from tui.words import evening
from tui.words.phrases import coins, signed

ALL_SQUARE = "Nobody has anything to pay."
TAB_IS_CLEAR = "Nobody owes anything."

_MOST_CONTESTS = 4
_MOST_PAYMENT_LINES = 5
_MOST_DEBTS = 2
_RECAP_LINES = 10


def party(name: Party, article: str = "the") -> str:
    return name or f"{article} house"


def amount(owing: Owing) -> str:
    whole, part = divmod(owing.cents, CENTS)
    return coins(whole, owing.money) if owing.is_whole else f"{whole:,}.{part:02} {owing.money}"


def payment(owing: Owing, verb: str = "pays") -> str:
    return f"{party(owing.payer, 'The')} {verb} {party(owing.payee)} {amount(owing)}."


def tab(owings: Sequence[Owing]) -> list[str]:
    return [payment(each, "owes") for each in owings] or [TAB_IS_CLEAR]


def tab_in_brief(owings: Sequence[Owing]) -> str:
    """The tab on one short line; empty if it is clear."""
    if owings[1:]:
        return f"{counted(len(owings), 'debt is', 'debts are')} on the tab."
    return "".join(payment(each, "owes") for each in owings)


def balance(book: Book, name: str) -> str:
    """Where a person stands on the tab: `owes 5.95 EUR`. Empty if they are square."""
    totals = {"owes": Counter[tuple[str, bool]](), "is owed": Counter[tuple[str, bool]]()}
    for each in book.tab_of([name]):
        verb = "owes" if folded(each.payer or "") == folded(name) else "is owed"
        totals[verb][each.money, each.is_whole] += each.cents
    return ", ".join(
        f"{verb} {listed(amount(Owing(None, None, cents, *kind)) for kind, cents in sums.items())}"
        for verb, sums in totals.items()
        if sums
    )


def at_rate(rate: Rate | None) -> str:
    """A rate as a clause: `, at 100 coins to the EUR`."""
    if rate is None:
        return ""
    currency = rate.currency or "coins"
    if rate.worth.numerator == 1:
        return f", at {coins(rate.worth.denominator, currency)} to the {rate.money}"
    return f", at {spell_number(rate.worth)} {rate.money} for {coins(1, currency)}"


def change(entry: Change) -> str:
    """One entry of the book, as a sentence."""
    match entry:
        case Closed(label=label):
            return f'"{label}" was closed{at_rate(entry.rate)}.'
        case Paid(payments):
            return " ".join(payment(each, "paid") for each in payments)
        case Renamed(old, new, is_merge):
            return f"{old} was {'merged into' if is_merge else 'renamed to'} {new}."
        case Skipped(label=label):
            return f'"{label}" was left out of the rankings.'
        case Counted(label=label):
            return f'"{label}" was put back in the rankings.'


def news(told: BookNews) -> list[str]:
    """What a table is told when its owner writes in the book."""
    if told.deed == "paid":
        return [payment(each, "paid") for each in told.payments]
    if told.deed == "reopened":
        return ["The evening is off the tab again."]
    return [f"The evening is on the tab{at_rate(told.rate)}.", *map(payment, told.payments)]


def parting(brief: Recap, own_tab: Sequence[Owing]) -> list[str]:
    """What a guest is left with: the recap, and their own part of the tab."""
    return [
        *recap(brief),
        *(["On the club's tab, counting every evening:", *tab(own_tab)] if own_tab else []),
    ]


def recap(brief: Recap) -> list[str]:
    """An evening in about ten lines of plain text, starting with who won."""
    day = datetime.fromtimestamp(brief.date)
    lines = [
        who_won(brief),
        f"{day.day} {day:%B %Y}: {_contests(brief.contests)}.",
        *(_standings(currency, gains) for currency, gains in brief.gains.items() if _any(gains)),
    ]
    if brief.closing:
        lines.append(f"On the tab{at_rate(brief.closing.rate)}:")
    payments = [*map(payment, brief.payments)]
    to_a_line = -(-len(payments) // _MOST_PAYMENT_LINES) or 1
    lines += [" ".join(payments[at : at + to_a_line]) for at in range(0, len(payments), to_a_line)]
    lines += [] if payments else [ALL_SQUARE]
    lines += [evening.owed(debt) for debt in brief.debts[:_MOST_DEBTS]]
    if more := len(brief.debts[_MOST_DEBTS:]):
        lines.append(f"There {'is' if more == 1 else 'are'} {more} more to be paid in kind.")
    room = max(1, _RECAP_LINES - len(lines))
    return lines + [f"{each.feat.title}: {each.feat.sentence}" for each in brief.moments[:room]]


def who_won(brief: Recap) -> str:
    """The evening's winner: a lone knockout's, else who gained most, else who won most games."""
    (first, *others), is_over = brief.contests, not brief.in_play
    if first.is_knockout and first.winners and not others:
        return f"{listed(first.winners)} won the knockout."
    leaders = {money: _best(gains) for money, gains in brief.gains.items() if _best(gains)[0]}
    if len(leaders) == 1:
        ((currency, (names, gain)),) = leaders.items()
        verb = "won the evening" if is_over else "lead" if names[1:] else "leads"
        return f"{listed(names)} {verb}, up {coins(gain, currency)}{' each' if names[1:] else ''}."
    if leaders:
        won = (f"{listed(who)} won {coins(gain, money)}" for money, (who, gain) in leaders.items())
        return f"{'; '.join(won)}."
    names, wins = _best(Counter(name for each in brief.contests for name in each.winners))
    if names:
        return f"{listed(names)} won {counted(wins, 'game')}{' each' if names[1:] else ''}."
    return "Nobody won." if is_over else "Nobody has won yet."


def _best(figures: Mapping[Party, int]) -> tuple[list[str], int]:
    most = max((figure for name, figure in figures.items() if name), default=0)
    return [name for name, figure in figures.items() if name and figure == most > 0], most


def _any(gains: Mapping[Party, int]) -> bool:
    return any(gains.values())


def _standings(currency: str, gains: Mapping[Party, int]) -> str:
    parties = sorted((name for name in gains if name or gains[name]), key=lambda n: -gains[n])
    return f"In {currency}: {', '.join(f'{party(n)} {signed(gains[n])}' for n in parties)}."


def _contests(contests: Iterable[Contest]) -> str:
    alike = [[*run] for _, run in groupby(contests, lambda each: each.title)]
    if len(alike) > _MOST_CONTESTS:
        every = [each for run in alike for each in run]
        return counted(sum(each.games for each in every), "game") + _won_by(every)
    return "; ".join(_played(run) + _won_by(run) for run in alike)


def _played(run: Sequence[Contest]) -> str:
    if run[0].is_knockout:
        knockouts = counted(len(run), "knockout") if run[1:] else "a knockout"
        return f"{knockouts} of {counted(sum(each.games for each in run), 'game')}"
    return f"{len(run):,} games of {run[0].title}" if run[1:] else run[0].title


def _won_by(run: Collection[Contest]) -> str:
    wins = Counter(name for each in run for name in each.winners).most_common()
    names = listed(f"{name} ({times})" if times > 1 else name for name, times in wins)
    return f", won by {names}" if wins else ""
