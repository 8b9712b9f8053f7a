"""Boxes, forms and pages in the least window."""

import pytest

from tests.gallery.scene import every_scene, staged
from tests.tui.pilot import in_app, press, screen_text
from tui.drawing.bars import SMALLEST_WINDOW

SCENES = every_scene()
BOXES = (
    *("closing", "command", "guests-listen", "guests-leaving", "save-elsewhere"),
    *("new-table-character", "new-table-regulars", "new-table-wagers"),
)


@pytest.mark.parametrize("name", BOXES)
@in_app
async def test_every_button_of_a_box_can_be_tapped(name):
    async with staged(SCENES[name]) as pilot:
        await pilot.resize_terminal(*SMALLEST_WINDOW)
        screen = pilot.app.screen
        buttons = screen.query(".answers FormButton")
        assert len(buttons) >= 2
        for button in buttons:
            corners = (button.region.offset, button.region.bottom_right_inclusive)
            assert [screen.get_widget_at(*each)[0] for each in corners] == [button, button]


@pytest.mark.parametrize("name", ["new-table-sabacc", "next-game-character"])
@in_app
async def test_a_seat_with_skills_has_room_for_its_name_and_its_buttons(name):
    async with staged(SCENES[name], SMALLEST_WINDOW) as pilot:
        rows = pilot.app.screen_stack[-1 if name == "new-table-sabacc" else -2].query("SeatRow")
        for row in rows:
            shown = [each for each in row.children if each.display]
            assert shown[0].region.width >= 16
            assert max(each.region.right for each in shown) <= row.region.right


@in_app
async def test_a_long_help_is_read_to_its_end():
    async with staged(SCENES["new-table-rare-options"]) as pilot:
        await pilot.resize_terminal(*SMALLEST_WINDOW)
        await press(pilot, *["down"] * 4)
        assert "1,000, 2,000 and 3,000." in " ".join(screen_text(pilot).split())


@in_app
async def test_the_rules_offer_the_next_page():
    async with staged(SCENES["rules"], SMALLEST_WINDOW) as pilot:
        assert "→ next game" in screen_text(pilot)
