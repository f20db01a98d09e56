"""What the lessons use: exercises that check themselves, and the package's source on show."""

from committees.course.checking import check
from committees.course.source import show_source

__all__ = ["check", "show_source"]
