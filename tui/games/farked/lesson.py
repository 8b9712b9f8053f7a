"""Farked's lesson: a bank, a steal and a fark."""

from engine.study.lessons import Lesson, LessonPage

LESSON = Lesson(
    seats=("Player", "Vex,bot=casual"),
    options={"target": 2500},
    pages=(
        LessonPage(
            after=("1 5 3 3 6 2",),
            text="A 1 scores 100, and a 5 scores 50. Set at least one scoring die aside, and you "
            "may throw the rest for more.",
            move="roll 1 5",
            keys="Press 1 and 2 to pick them, then space.",
        ),
        LessonPage(
            after=("4 4 4 2",),
            text="Three 4s score 400. But a throw that scores nothing loses all the turn's points, "
            "and only one die is left. Bank the 550.",
            move="bank",
            keys="Press b.",
        ),
        LessonPage(
            after=("fresh", "2 2 2 1 3 4", "bank"),
            text="Vex banked 300 and left two dice. You may throw those instead of six: if they "
            "score, you steal the 300.",
            move="steal",
            keys="Press s.",
        ),
        LessonPage(
            after=("1 4",),
            text="Stolen! With the 1, you could bank 400. That would be wise, but this is only a "
            "lesson: risk it all on the last die.",
            move="roll 1",
            keys="Press 1, then space.",
        ),
        LessonPage(
            after=("3",),
            text="A fark: no score, so the 400 at risk are lost. Your 550 stay. The first to the "
            "target wins, and in a game you can ask for a hint.",
        ),
    ),
)
