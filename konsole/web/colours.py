"""The portal's accent colours: the platform's own, made darker or lighter until text is readable."""

Rgb = tuple[float, ...]
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# The backgrounds in tokens.css on which the accent has the least contrast.
_LIGHT_BACKGROUND, _DARK_BACKGROUND = (0xE5, 0xEB, 0xEC), (0x37, 0x29, 0x3B)
# What WCAG 2 asks of normal text, at level AA.
_LEAST_CONTRAST = 4.5


def stylesheet(colour: str) -> str:
    """`colour` is six hexadecimal digits. Anything else raises ValueError."""
    red, green, blue = bytes.fromhex(colour)
    rgb = red, green, blue
    on_light, on_dark = _readable(rgb, _LIGHT_BACKGROUND, _BLACK), _readable(rgb, _DARK_BACKGROUND, _WHITE)
    return (
        f":root {{ --accent: light-dark({on_light}, {on_dark}); --accent-solid: {_readable(rgb, _WHITE, _BLACK)};"
        " --accent-tint: color-mix(in srgb, var(--accent) 7%, var(--page)); }\n"
    )


def _readable(colour: Rgb, beside: Rgb, towards: Rgb) -> str:
    shades = (
        tuple(round(start + (end - start) * percent / 100) for start, end in zip(colour, towards, strict=True))
        for percent in range(101)
    )
    return "#" + bytes(next(one for one in shades if _contrast(one, beside) >= _LEAST_CONTRAST)).hex()


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Rgb) -> float:
    parts = (part / 255 for part in colour)
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
