"""The cache of the report cards of the games that have been graded."""

from engine.study import grades
from engine.study.review import EDITION
from saves.cache_file import CacheFile

REPORT_CARDS = CacheFile(
    "cache/report-cards",
    (EDITION, grades.EDITION),
    dict[bytes, tuple[grades.ReportCard, ...]],
)
"""By the mark of their game."""
