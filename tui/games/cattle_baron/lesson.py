"""Cattle Baron's lesson: a stock that is taken, won back, and made safe."""

from engine.lessons import Lesson, Page

LESSON = Lesson(
    seats=("Player", "Vex,bot=casual", "Mott,bot=casual"),
    pages=(
        Page(
            after=("colour red", "colour white", "colour blue", "1 3 5 6", "2 2 4 6", "1 3 4 5"),
            text="The most pips win. You are red. First take a stud, the die that you throw. Its "
            "face will not count, so take the 1.",
            move="stud r1",
            keys="Press 1, then enter.",
        ),
        Page(
            after=("stud w2", "stud b1", "2", "3", "5"),
            text="All throw, and the lowest acts first. Your 2 takes two dice of your colour into "
            "your stock. Take the 6 and the 5.",
            move="take r6 r5",
            keys="Press 6 and 5, then enter.",
        ),
        Page(
            after=("switch Player", "take b5"),
            text="A stock is always at risk: Vex threw a 3, and switched an empty one for your 11 "
            "pips.",
        ),
        Page(
            after=("3", "5", "5"),
            text="Now you have a 3, and nobody else has. Switch stocks with Vex, and the 11 pips "
            "are yours again.",
            move="switch Vex",
            keys="Press s, then enter.",
        ),
        Page(
            after=("take w6", "take b4", "3", "4", "6"),
            text="A 3 can instead move one colour from your stock to your Swiss stock, which "
            "nobody can touch.",
            move="swiss red",
            keys="Press w, then enter.",
        ),
        Page(
            text="Those 11 are safe. The game ends when the herd is empty. The other faces take or "
            "swap dice, as you are told when you throw one.",
        ),
    ),
)
