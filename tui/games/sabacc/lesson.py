"""Sabacc's lesson: one hand, from the bet to the showdown."""

from engine.study.lessons import Lesson, LessonPage

LESSON = Lesson(
    seats=("Player", "Vex,bot=casual"),
    options={"hands": 1},
    pages=(
        LessonPage(
            after=("2 3 5 5 5", "1 4 4 4 6"),
            text="Poker with dice that only you see. Three 5s are good, so bet. What you put in "
            "the pot is at risk.",
            move="raise 20",
            keys="Press r, type 20, then enter.",
        ),
        LessonPage(
            after=("call",),
            text="Now try to throw dice again. It takes a skill roll, harder for more dice. Change "
            "the 2 and the 3.",
            move="change 2 3",
            keys="Press 1 and 2, then space.",
        ),
        LessonPage(
            after=("5 4 4 3", "6 6", "keep", "stand"),
            text="A full house! You could peek at Vex's dice, but whoever is caught peeking or "
            "cheating loses the hand.",
            move="ready",
            keys="Press p, for ready.",
        ),
        LessonPage(
            after=("ready",),
            text="The best hand takes the pot: a full house beats three 4s. With a poor one, check "
            "or fold. Whoever gains most wins the game.",
        ),
    ),
)
