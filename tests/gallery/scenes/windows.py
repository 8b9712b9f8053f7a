"""The table as guests have it: in 256 colours, and with no seat."""

from functools import partial

from engine.hosting.roles import SPECTATOR
from tests.gallery.scene import Scene
from tests.gallery.scenes.games import under_way
from tests.gallery.scenes.play import FARK, farkle
from tui.drawing.inks import PALETTES
from tui.table.screen import TableScreen


async def watch(pilot):
    app = pilot.app
    await app.push_screen(TableScreen(app, app.host.connect(SPECTATOR)))


FIVE_SEATS = farkle("1 1 1 1 1 1", "bank", FARK, "4 4 4 4 2 3", seats=5, target=2000)

SCENES = [
    *(
        Scene(f"256-{theme}", partial(under_way, "sabacc"), (), {"theme": theme}, colours="256")
        for theme in PALETTES
    ),
    Scene("spectator", partial(under_way, "sabacc"), (watch,), {"lessons": True}, bots_rest=True),
    Scene("farkle-last-round-five", FIVE_SEATS),
]
