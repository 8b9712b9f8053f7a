"""What the bots' mistakes cost a decision in Cattle Baron, in the chance of winning."""

from engine.grades import Yardstick

YARDSTICK = Yardstick(casual=0.028, random=0.066)
