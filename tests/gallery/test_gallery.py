"""A snapshot of every scene's text, headed by what it shows. Renew with `--snapshot-update`."""

from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.gallery.scene import SIZES, every_scene, staged
from tests.gallery.subjects import every_subject, overlays_in, shown_by
from tests.tui.pilot import in_app, key_clashes, screen_text

SCENES = every_scene()
SNAPSHOTS = Path(__file__).parent / "__snapshots__" / "test_gallery"


class TextFile(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", SCENES)
@in_app
async def test_scene(snapshot, name, size):
    async with staged(SCENES[name], SIZES[size]) as pilot:
        rows = [", ".join(shown_by(pilot.app.screen)), *screen_text(pilot).splitlines()]
        assert not key_clashes(getattr(pilot.app.screen, "keyed_actions", tuple)())
    assert "".join(f"{row.rstrip()}\n" for row in rows) == snapshot(extension_class=TextFile)


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_overlay_and_wait_has_a_snapshot(size):
    files = (SNAPSHOTS / f"test_scene[{name}-{size}].txt" for name in SCENES)
    headings = (file.read_text(encoding="utf-8").partition("\n")[0] for file in files)
    shown = {subject for heading in headings for subject in heading.split(", ")}
    assert shown == every_subject(), "Add a scene in tests/gallery/scenes."


def test_a_new_overlay_is_noticed():
    source = "def overlay(self):\n    return Overlay('Tally', partial(views.tally, self))"
    assert overlays_in(source) == {"tally"}
