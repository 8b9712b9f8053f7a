"""The least that a Textual app can be: one widget, which changes at every key."""

from textual.app import App
from textual.widgets import Static


class OneWidget(App):
    keys = 0

    def compose(self):
        yield Static("Press a key")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"Keys pressed: {self.keys}")


if __name__ == "__main__":
    OneWidget().run()
