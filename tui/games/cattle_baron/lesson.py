"""Cattle Baron's lesson: a stock that is taken, won back, and made safe."""

from engine.study.lessons import Lesson, LessonPage

LESSON = Lesson(
    seats=("Player", "Vex,bot=casual", "Mott,bot=casual"),
    pages=(
        LessonPage(
            after=("colour red", "colour blue", "colour white", "1 3 5 6", "2 2 4 6", "1 3 4 5"),
            text="Take dice from the herd: the most pips win. You are red. First choose your stud, "
            "the die that you throw. Its face will not count, so take the 1.",
            move="stud r1",
            keys="Press 1, then enter.",
        ),
        LessonPage(
            after=("stud b2", "stud w1", "2", "3", "5"),
            text="Everyone throws a stud, and the lowest face acts first. Your 2 takes two dice of "
            "your colour into your stock. Take the 6 and the 5.",
            move="take r6 r5",
            keys="Press 6 and 5, then enter.",
        ),
        LessonPage(
            after=("switch Player", "take w5"),
            text="A stock is at risk: Vex threw a 3, and switched with yours.",
        ),
        LessonPage(
            after=("3", "5", "5"),
            text="Now only you have a 3. Switch with Vex, and get your 11 pips back.",
            move="switch Vex",
            keys="Press s, then enter.",
        ),
        LessonPage(
            after=("take b6", "take w4", "3", "4", "6"),
            text="A 3 can instead move a colour to your Swiss stock, where it is safe.",
            move="swiss red",
            keys="Press w, then enter.",
        ),
        LessonPage(text="Nobody can touch those 11. The game ends when the herd is empty."),
    ),
)
