"""The inks that boards draw with. A palette gives each its colour; boards name no colours."""

from rich.style import Style
from rich.theme import Theme

from engine.records import Record, replace

COLOURS = ("red", "blue", "white", "green", "yellow", "purple", "orange", "cyan", "black")
DICE = ("ivory", "gold", "slate", *COLOURS)
"""Each has the inks `die.NAME` for its face, and `edge.NAME` for its outline or for text."""

_PAGE_INKS = {
    "h1": "turn",
    "h2": "turn",
    "code": "key",
    "list": "soft",
    "item.bullet": "gold",
    "item.number": "gold",
    "table.header": "strong",
    "table.border": "rail",
}


class Palette(Record, kw_only=True):
    dark: bool
    room: str
    """The background of the whole screen."""
    panel: str
    felt: str
    rail: str
    """Borders."""
    button: str
    button_off: str
    """The ground of a button that cannot be pressed now."""
    text: str
    soft: str
    faint: str
    gold: str
    good: str
    bad: str
    dice: dict[str, tuple[str, str]]
    """The body and the pips of each of `DICE`."""
    in_256: "Palette | None" = None
    """The same theme in colours that a 256-colour terminal has, since the nearest are crude."""

    def within(self, colour_system: str | None) -> "Palette":
        """The palette adapted to a terminal of few colours, where subtle ones would merge."""
        if colour_system == "256":
            return self.in_256 or self
        if colour_system not in ("standard", "windows"):
            return self
        if not self.dark:
            white = "#ffffff"
            return replace(
                self, room=white, panel=white, felt=white, button="#c0c0c0", button_off=white
            )
        dice = {
            name: (_SIXTEEN.get(name, body), "#000000") for name, (body, _) in self.dice.items()
        }
        dice["black"] = ("#555555", "#ffffff")
        return replace(PALETTES["contrast"], rail="#aaaaaa", dice=dice)


# Left to itself, a terminal of sixteen colours would take these for greys and browns.
_SIXTEEN = {
    "gold": "#ffff55",
    "blue": "#5555ff",
    "green": "#55ff55",
    "purple": "#ff55ff",
    "orange": "#aa5500",
}
_BRIGHT_DICE = {
    "ivory": ("#f4ecd8", "#1c1610"),
    "gold": ("#f2c14e", "#1c1610"),
    "slate": ("#8f9bb3", "#10131a"),
    "red": ("#ff6b5e", "#1c0605"),
    "blue": ("#6aa9ff", "#06101f"),
    "white": ("#ffffff", "#101010"),
    "green": ("#6fdc7c", "#06190a"),
    "yellow": ("#ffe55c", "#1c1800"),
    "purple": ("#cf94ff", "#170626"),
    "orange": ("#ffa347", "#1f1000"),
    "cyan": ("#5fe3e8", "#03191a"),
    "black": ("#3a3a3a", "#ffffff"),
}
_DEEP_DICE = {
    "ivory": ("#4a3b2a", "#fffaf0"),
    "gold": ("#8a5a00", "#ffffff"),
    "slate": ("#4d5873", "#ffffff"),
    "red": ("#c0261b", "#ffffff"),
    "blue": ("#1c56c2", "#ffffff"),
    "white": ("#6f6f6f", "#ffffff"),
    "green": ("#1c7330", "#ffffff"),
    "yellow": ("#857000", "#ffffff"),
    "purple": ("#7a32b8", "#ffffff"),
    "orange": ("#b35200", "#ffffff"),
    "cyan": ("#00737a", "#ffffff"),
    "black": ("#000000", "#ffffff"),
}

_BRIGHT_DICE_256 = {
    name: (body, "#ffffff" if name == "black" else "#121212")
    for name, body in {
        "ivory": "#ffffd7",
        "gold": "#ffd75f",
        "slate": "#8787af",
        "red": "#ff5f5f",
        "blue": "#5fafff",
        "white": "#ffffff",
        "green": "#5fd787",
        "yellow": "#ffff5f",
        "purple": "#d787ff",
        "orange": "#ffaf5f",
        "cyan": "#5fd7d7",
        "black": "#4e4e4e",
    }.items()
}
_DEEP_DICE_256 = {
    name: (body, "#ffffff")
    for name, body in {
        "ivory": "#3a3a3a",
        "gold": "#875f00",
        "slate": "#5f5f87",
        "red": "#af0000",
        "blue": "#005fd7",
        "white": "#6c6c6c",
        "green": "#005f00",
        "yellow": "#878700",
        "purple": "#8700af",
        "orange": "#af5f00",
        "cyan": "#005f5f",
        "black": "#000000",
    }.items()
}

PALETTES = {
    "tavern": Palette(
        dark=True,
        room="#17110d",
        panel="#201812",
        felt="#0f3526",
        rail="#8a6a45",
        button="#2f6b50",
        button_off="#0b2a1e",
        text="#eee2c8",
        soft="#b8a98c",
        faint="#7a7460",
        gold="#f2c14e",
        good="#8fdc8a",
        bad="#ff8570",
        dice=_BRIGHT_DICE,
        # The darkest green of the 256 glares, so the felt is charcoal and the buttons are teal.
        in_256=Palette(
            dark=True,
            room="#080808",
            panel="#121212",
            felt="#262626",
            rail="#87875f",
            button="#005f5f",
            button_off="#1c1c1c",
            text="#e4e4e4",
            soft="#afaf87",
            faint="#767676",
            gold="#ffd75f",
            good="#87d787",
            bad="#ff875f",
            dice=_BRIGHT_DICE_256,
        ),
    ),
    "light": Palette(
        dark=False,
        room="#efe7d6",
        panel="#fbf6ea",
        felt="#dcebd5",
        rail="#8a7350",
        button="#a9cf9f",
        button_off="#d0e0c9",
        text="#2a2118",
        soft="#5f5444",
        faint="#8f8875",
        gold="#8a5200",
        good="#1c6b2a",
        bad="#b3261e",
        dice=_DEEP_DICE,
        in_256=Palette(
            dark=False,
            room="#e4e4e4",
            panel="#ffffff",
            felt="#eeeeee",
            rail="#87875f",
            button="#afd7af",
            button_off="#e4e4e4",
            text="#262626",
            soft="#585858",
            faint="#8a8a8a",
            gold="#875f00",
            good="#005f00",
            bad="#af0000",
            dice=_DEEP_DICE_256,
        ),
    ),
    "contrast": Palette(
        dark=True,
        room="#000000",
        panel="#000000",
        felt="#000000",
        rail="#ffffff",
        button="#0000aa",
        button_off="#000000",
        text="#ffffff",
        soft="#e0e0e0",
        faint="#b0b0b0",
        gold="#ffff00",
        good="#00ff00",
        bad="#ff8080",
        dice=_BRIGHT_DICE,
        in_256=Palette(
            dark=True,
            room="#000000",
            panel="#000000",
            felt="#000000",
            rail="#ffffff",
            button="#0000af",
            button_off="#000000",
            text="#ffffff",
            soft="#e4e4e4",
            faint="#b2b2b2",
            gold="#ffff00",
            good="#00ff00",
            bad="#ff8787",
            dice=_BRIGHT_DICE_256,
        ),
    ),
}


def inks(palette: Palette | None) -> Theme:
    """Every ink by name. With no palette they differ by weight alone, for NO_COLOR."""

    def ink(name: str, *, bold: bool | None = None, dim: bool = False) -> Style:
        if palette is None:
            return Style(bold=bold, dim=dim or None)
        return Style(color=getattr(palette, name), bold=bold)

    def block(body: str, pips: str) -> Style:
        return Style(color=pips, bgcolor=body, bold=True)

    reverse = Style(reverse=True, bold=True)
    styles = {
        "strong": ink("text", bold=True),
        "soft": ink("soft"),
        "faint": ink("faint", dim=True),
        "turn": ink("gold", bold=True),
        "key": ink("gold", bold=True),
        "rail": ink("rail"),
        "cursor": Style(underline=True, bold=True),
    }
    for tone in ("gold", "good", "bad"):
        styles[tone] = ink(tone)
        styles[f"shout.{tone}"] = (
            block(getattr(palette, tone), palette.room) if palette else reverse
        )
    styles["button"] = block(palette.button, palette.text) if palette else Style(reverse=True)
    styles["button.off"] = styles["faint"] + Style(bgcolor=palette.button_off if palette else None)
    for name, colour in (("key", "gold"), ("button", "button"), ("off", "button_off")):
        styles[f"edge.{name}"] = ink(colour, dim=name == "off")
    for name in ("room", "panel", "felt"):
        ground = Style(color=palette.text, bgcolor=getattr(palette, name)) if palette else Style()
        styles[f"background.{name}"] = ground
    for name in DICE:
        styles[f"die.{name}"] = block(*palette.dice[name]) if palette else reverse
        styles[f"edge.{name}"] = Style(color=palette.dice[name][0] if palette else None)
    for part, name in _PAGE_INKS.items():
        styles[f"markdown.{part}"] = styles[name]
    return Theme(styles)
