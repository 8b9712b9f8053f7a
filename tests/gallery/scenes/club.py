"""The Club: its tab, its evenings and its people."""

from fractions import Fraction

from engine.evening.money import Rate
from saves import library
from saves.book import write_in_book
from tests.gallery.scene import Scene
from tests.gallery.scenes.fame import a_season
from tui.club.saved import SavedEvening


def a_tab():
    a_season()
    SavedEvening(library.find("Opening night")).close(None)
    SavedEvening(library.find("At Bo's")).close(Rate(Fraction(1, 30), "EUR"))
    write_in_book(lambda book: book.payment(book.tab[0].payer, book.tab[0].payee, "half", "coins"))


SCENES = [
    Scene("club-empty", steps=("h",)),
    Scene("club-tab", a_tab, ("h",)),
    Scene("club-payment", a_tab, ("h", "enter")),
    Scene("club-evenings", a_tab, ("h", "e", "x")),
    Scene("club-people", a_tab, ("h", "p")),
]
