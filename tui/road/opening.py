"""Taking the road from the lobby."""

from tui.host.opening import new_run, resumed_table
from tui.road.saved import Travellers
from tui.widgets.base_app import BaseApp
from tui.widgets.question import QuestionScreen


def ask_who_travels(app: BaseApp, travellers: Travellers) -> None:
    """Ask for a name, and go on with that person's run or start one."""

    def answer(typed: str) -> None:
        name = travellers.named(typed)
        path = travellers.run_of(name)
        app.open_table(resumed_table(path) if path else new_run(name))

    question = "Who takes the road?"
    if travellers.waiting:
        question += " A run in progress goes on where it was left."
    app.push_screen(
        QuestionScreen("The road", question, answer, travellers.likeliest, see_through=True)
    )
