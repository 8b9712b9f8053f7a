"""Barbudi's lesson: a round won as fader, and one lost as shooter."""

from engine.study.lessons import Lesson, LessonPage

LESSON = Lesson(
    seats=("Player", "Vex,bot=casual", "Mott,bot=casual"),
    pages=(
        LessonPage(
            after=("5", "6", "1"),
            text="Vex shoots, and you are the fader, who throws against Vex. You set the stake, "
            "the banco. It is all that you risk.",
            move="banco 20",
            keys="Type 20, then enter.",
        ),
        LessonPage(
            after=("cover 20", "4 3"),
            text="You take turns. 3-3, 5-5, 6-6 and 6-5 win for the thrower; 1-1, 2-2, 4-4 and 2-1 "
            "lose. Vex's 4-3 decides nothing.",
        ),
        LessonPage(
            after=("6 5",),
            text="Your 6-5 wins the 20 that Vex covered. The winner shoots next, and the loser "
            "goes to the back of the queue.",
        ),
        LessonPage(
            after=("banco 30",),
            text="Mott sets a banco of 30. As shooter you match as much as you like, and the "
            "others may cover the rest.",
            move="cover 10",
            keys="Type 10, then enter.",
        ),
        LessonPage(
            after=("pass", "2 1"),
            text="Your 2-1 loses the 10. Every round is an even chance, so your only choice is how "
            "much to risk. Whoever gains most wins.",
        ),
    ),
)
