"""Compares printed IR, apart from the numbering of unnamed values, metadata and attributes."""

import re

TOKEN = re.compile(r'"[^"]*"|;.*|^\d+:|(?<![\w.$-])[%@!#]\d+\b', re.M)


def bodies(module):
    """The module's function definitions, as `show` prints them."""
    return re.findall(r"^define .*?^}$", module, re.M | re.S)


def normalise(module):
    numbers = {sigil: {} for sigil in "%@!#"}

    def renumber(match):
        token = match.group()
        if token[0] in '";':
            return token if token[0] == '"' else ""
        sigil, number = ("%", token[:-1]) if token.endswith(":") else (token[0], token[1:])
        return f"{sigil}<{numbers[sigil].setdefault(number, len(numbers[sigil]))}>"

    lines = []
    for body in bodies(module):
        numbers["%"] = {}
        lines += [line.rstrip() for line in TOKEN.sub(renumber, body).splitlines()]
    return lines
