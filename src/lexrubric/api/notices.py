"""Moved to `lexrubric.batch.notices`."""

from lexrubric.batch.notices import noting, report_failures

__all__ = ["noting", "report_failures"]
