"""The cache of the report cards of the games that have been graded."""

from engine import appraisal, grades
from saves.cache import CacheFile

REPORT_CARDS = CacheFile(
    "cache/report-cards",
    (appraisal.EDITION, grades.EDITION),
    dict[bytes, tuple[grades.ReportCard, ...]],
)
"""By the mark of their game."""
