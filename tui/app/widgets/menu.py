"""A list to choose from."""

from textual.widgets import OptionList


def can_page(options: OptionList) -> bool:
    """Textual raises if a list is paged while it has no room, as before its first layout."""
    return bool(options.scrollable_content_region)


class Menu(OptionList):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith("page_") or can_page(self)
