"""A snapshot of every scene's text at four sizes, headed by what it shows, and some in colour.

Renew them with `--snapshot-update`. Nothing may be cut short, at those sizes or the smallest.
"""

from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.app import App
from textual.widgets import Input

from tests.gallery.colours import screen_in_colour
from tests.gallery.cuts import cut_short
from tests.gallery.scene import at_every_size, every_scene, staged
from tests.gallery.subjects import every_subject, overlays_in, shown_by
from tests.tui.pilot import in_app, key_clashes, screen_text
from tui.drawing.bars import SMALLEST_WINDOW

SCENES = every_scene()
SNAPSHOTS = Path(__file__).parent / "__snapshots__" / "test_gallery"
IN_COLOUR = {
    *("256-tavern", "256-light", "256-contrast"),
    *("lobby", "settings", "sessions", "rules", "palette", "command", "log"),
    *("new-table", "new-table-character", "new-table-regulars", "new-table-wagers"),
    *("farked", "farked-light", "curtain", "results", "settling-up"),
    *("game-master-menu", "game-master-secrets", "guests-invitations", "guests-listen"),
    *("replay", "replay-games", "review", "learn", "mistake-wrong"),
    *("fame", "fame-player", "fame-records"),
    *("club-tab", "closing", "recap", "sessions-deleted", "rivals", "road"),
}
"""A scene for each screen and overlay, at 80x24. The games' own tests have their boards."""


class TextFile(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


class ColourFile(TextFile):
    _file_extension = "ansi"


def subjects_in(names):
    files = (SNAPSHOTS / f"test_scene[{name}].txt" for name in names)
    headings = (file.read_text(encoding="utf-8").partition("\n")[0] for file in files)
    return {subject for heading in headings for subject in heading.split(", ")}


@pytest.mark.parametrize("name", SCENES)
@in_app
async def test_scene(snapshot, name):
    async with staged(SCENES[name]) as pilot:
        rows, cuts = [", ".join(shown_by(pilot.app.screen))], []
        colours = await screen_in_colour(pilot) if name in IN_COLOUR else ""
        async for size in at_every_size(pilot):
            rows += ["", size, *screen_text(pilot).splitlines()]
            cuts += [f"{size}: {each}" for each in cut_short(pilot)]
            assert not key_clashes(getattr(pilot.app.screen, "keyed_actions", tuple)())
        await pilot.resize_terminal(*SMALLEST_WINDOW)
        cuts += [f"the smallest: {each}" for each in cut_short(pilot)]
    assert "".join(f"{row.rstrip()}\n" for row in rows) == snapshot(extension_class=TextFile)
    if colours:
        assert colours == snapshot(extension_class=ColourFile)
    assert cuts == [], "These numbers or buttons are cut short."


def test_every_screen_overlay_and_wait_has_a_snapshot():
    assert subjects_in(SCENES) == every_subject(), "Add a scene in tests/gallery/scenes."


def test_every_screen_and_overlay_has_a_snapshot_in_colour():
    wanted = {each for each in every_subject() if not each.startswith("Wait.")}
    assert wanted <= subjects_in(IN_COLOUR & set(SCENES)), "Add a scene to IN_COLOUR."


def test_a_new_overlay_is_noticed():
    source = "def overlay(self):\n    return Overlay('Tally', partial(views.tally, self))"
    assert overlays_in(source) == {"tally"}


@pytest.mark.parametrize(("width", "is_cut"), [(4, True), (12, False)])
@in_app
async def test_a_number_that_a_field_clips_is_noticed(width, is_cut):
    async with App().run_test(size=(width, 3)) as pilot:
        await pilot.app.mount(Input("10,000", compact=True))
        await pilot.pause()
        assert cut_short(pilot) == ["10,000"] * is_cut
