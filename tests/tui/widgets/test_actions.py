"""One action serves its key, the footer, the palette and the mouse."""

from tests.tui.pilot import click_on, in_app, press, running, screen_text, settle, until
from tui.drawing.actions import Action, Legend, Unbound
from tui.drawing.layout import Size
from tui.drawing.lines import clickable, line
from tui.drawing.panel import Border, Panel
from tui.widgets.base_app import ActionChosen
from tui.widgets.base_screen import BaseScreen

THROW = Action(key="space", label="throw", other_keys=("enter",))
BANK = Action(key="b", label="bank")
WANDER = Action(label="wander off")


class Recorder(BaseScreen):
    def __init__(self):
        super().__init__()
        self.performed = []

    def headline(self):
        return "Test", ""

    def body(self):
        return ()

    def actions(self):
        return (Legend(shown_as="1-6", label="pick"), THROW, BANK, WANDER)

    def is_offered(self, action):
        return action != BANK

    def perform(self, action):
        self.performed.append(action)


async def recorder_on(pilot):
    screen = Recorder()
    await pilot.app.push_screen(screen)
    await settle(pilot)
    return screen


@in_app
async def test_keys_and_the_footer():
    async with running() as pilot:
        screen = await recorder_on(pilot)
        assert screen_text(pilot).splitlines()[1].strip() == "1-6 pick  space throw  ^p more"
        await press(pilot, "enter", "B", "x")
        for text in ("pick", "throw"):
            await click_on(pilot, text)
        assert screen.performed == [THROW, BANK, Unbound(key="x"), THROW]


@in_app
async def test_the_palette_has_what_is_offered_even_without_a_key():
    async with running() as pilot:
        screen = await recorder_on(pilot)
        commands = {each.title: each for each in pilot.app.get_system_commands(screen)}
        assert {"Pick", "Throw", "Bank", "Wander off"} & set(commands) == {"Throw", "Wander off"}
        commands["Wander off"].callback()
        await until(lambda: screen.performed == [WANDER], "the command was performed")


@in_app
async def test_a_click_on_a_button_that_has_gone_does_nothing():
    async with running() as pilot:
        screen = await recorder_on(pilot)
        for action in (Action(key="space", label="go on"), THROW):
            screen.post_message(ActionChosen(action))
        await settle(pilot)
        assert screen.performed == [THROW]


def test_a_click_is_found_past_wide_letters_in_a_scrolled_panel():
    lines = [line("gone"), line("雷", clickable("雷b", BANK), clickable("too long", THROW))]
    panel = Panel(lambda size: lines, Border())
    panel.place(10, 5, Size(11, 3))
    panel.draw()
    panel.scroll(1)
    panel.draw()
    found = {(x, y): panel.action_at(x, y) for x in range(30) for y in range(10)}
    assert {place: action for place, action in found.items() if action} == {
        **{(x, 6): BANK for x in (14, 15, 16)},
        **{(x, 6): THROW for x in (17, 18)},
    }
