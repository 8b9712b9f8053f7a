"""Draw every scene at every size: `python -m tests.gallery FOLDER [PART-OF-A-NAME]...`."""

import argparse
import asyncio
from pathlib import Path

from tests.gallery.scene import SIZES, at_every_size, every_scene, staged
from tests.tui.pilot import screen_picture, screen_text
from tui.drawing.inks import PALETTES


async def draw(scenes, folder):
    page = ['<!doctype html><meta charset="utf-8"><title>Bones</title>']
    for scene in scenes:
        page.append(f"<h2>{scene.name}</h2>")
        async with staged(scene) as pilot:
            async for label in at_every_size(pilot):
                name, width = f"{scene.name}-{label}", pilot.app.size.width * 7
                (folder / f"{name}.svg").write_text(screen_picture(pilot), encoding="utf-8")
                (folder / f"{name}.txt").write_text(screen_text(pilot) + "\n", encoding="utf-8")
                page.append(f'<img src="{name}.svg" width="{width}" alt="{name}">')
    (folder / "index.html").write_text("\n".join(page), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser("python -m tests.gallery", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=[""], help="only scenes with this in the name")
    parser.add_argument("--colours", choices=("truecolor", "256", "standard"))
    parser.add_argument("--theme", choices=PALETTES)
    asked = parser.parse_args()
    scenes = [s for name, s in every_scene().items() if any(p in name for p in asked.parts)]
    if not scenes:
        parser.error(f"No scene is so named. There are: {', '.join(every_scene())}")
    theme = {"theme": asked.theme} if asked.theme else {}
    scenes = [
        s._replace(colours=asked.colours or s.colours, settings={**(s.settings or {}), **theme})
        for s in scenes
    ]
    asked.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(draw(scenes, asked.folder.resolve()))
    print(f"{len(scenes) * len(SIZES)} pictures are in {asked.folder / 'index.html'}")


if __name__ == "__main__":
    main()
