"""Quoting another library's error inside one of our one-line messages."""

import textwrap


def one_line(error: BaseException) -> str:
    return textwrap.shorten(str(error) or type(error).__name__, 160, placeholder=" ...").rstrip(". ")
