"""Contrast as WCAG measures it."""


def luminance(colour):
    """Relative luminance, plus the 0.05 that a ratio adds to both sides."""
    linear = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour[:3])
    return sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722))) + 0.05


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker
