"""Fonts that draw symbols in the places of letters."""

_SYMBOL_FONTS = {
    "symbol": dict(zip("abgdezhqiklmnxoprstufcywDSW", "αβγδεζηθικλμνξοπρστυφχψωΔΣΩ", strict=True))
    | dict(zip("-\xa3\xb3\xb4\xb7\xb9\xbe\xa2\xa0\xbc", "–≤≥×•≠—′€…", strict=True)),
    "wp typographicsymbols": dict(zip("&',=>@ABCY", "¶§£’‘”“–—…", strict=True)),  # left by WordPerfect
}
_PICTURE_FONTS = ("wingdings", "webdings")
_SYMBOL_AREA = 0xF000  # Word adds this to the code of a symbol


def is_symbol_font(font: str) -> bool:
    return font.lower() in _SYMBOL_FONTS or font.lower().startswith(_PICTURE_FONTS)


def symbol(font: str, code: int) -> str:
    """The character that a font of symbols draws for a code. Pictures, such as bullets and boxes, give a space."""
    character = chr(code - _SYMBOL_AREA if _SYMBOL_AREA <= code <= _SYMBOL_AREA + 0xFF else code)
    if character == "\x1e":  # Word's code for a hyphen that does not break
        return "-"
    if font.lower().startswith(_PICTURE_FONTS) or not character.isprintable():
        return " "
    return _SYMBOL_FONTS.get(font.lower(), {}).get(character, character)
