"""Random formulas, and their values by the plainest reading of the manual. Shares nothing with the code."""

import math
from fractions import Fraction

# How tightly each operator binds.
BINDING = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negative": 7}
COMPARISONS = ["=", "==", "<>", "!=", "<", "<=", ">", ">="]
COUNTS = {"abs": 1, "sign": 1, "floor": 1, "ceil": 1, "round": 1, "if": 3}
OPEN_ENDED = ["min", "max", "reaches", "exceeds", "pick"]


def random_tree(dice, leaf, depth=4):
    """A tuple of an operator and its operands, or whatever `leaf()` gives, or a number as text."""
    if depth == 0 or dice.random() < 0.15:
        return leaf() if dice.random() < 0.65 else dice.choice(["0", "1", "2", "3", "0.5", "2.5", "10"])
    word = dice.choice(
        [*BINDING, *"+-*/+-*/", dice.choice(COMPARISONS), *dice.sample([*COUNTS, *OPEN_ENDED], 4)]
    )
    count = dice.randint(2, 4) if word in OPEN_ENDED else {"not": 1, "negative": 1, **COUNTS}.get(word, 2)
    return (word, *(random_tree(dice, leaf, depth - 1) for _ in range(count)))


def written(tree, least=0):
    """With only the parentheses that it needs."""
    if isinstance(tree, str):
        return tree
    word, *operands = tree
    binding = 4 if word in COMPARISONS else BINDING.get(word)
    if binding is None:
        return f"{word}({', '.join(map(written, operands))})"
    if len(operands) == 1:
        text = ("not " if word == "not" else "-") + written(operands[0], binding)
    else:
        text = f"{written(operands[0], binding + (binding == 4))} {word} {written(operands[1], binding + 1)}"
    return f"({text})" if binding < least else text


def value_of(tree, look_up):
    """`look_up` is given each name, and each call of a function that the language itself lacks."""
    if isinstance(tree, str):
        return Fraction(tree if tree[0].isdigit() else look_up(tree))
    if tree[0] not in MEANINGS:
        return Fraction(look_up(tree))
    return Fraction(MEANINGS[tree[0]](*(value_of(operand, look_up) for operand in tree[1:])))


MEANINGS = {
    "or": lambda a, b: a != 0 or b != 0,
    "and": lambda a, b: a != 0 and b != 0,
    "not": lambda a: a == 0,
    "negative": lambda a: -a,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: 0 if b == 0 else a / b,
    **dict.fromkeys(["=", "=="], lambda a, b: a == b),
    **dict.fromkeys(["<>", "!="], lambda a, b: a != b),
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
    "abs": lambda a: max(a, -a),
    "sign": lambda a: a and a / max(a, -a),
    "floor": lambda a: a // 1,
    "ceil": lambda a: -(-a // 1),
    "round": lambda a: math.trunc(a + Fraction(1 if a > 0 else -1, 2)),
    "if": lambda test, a, b: b if test == 0 else a,
    "min": lambda *values: sorted(values)[0],
    "max": lambda *values: sorted(values)[-1],
    "reaches": lambda x, *steps: len([step for step in steps if step <= x]),
    "exceeds": lambda x, *steps: len([step for step in steps if step < x]),
    "pick": lambda n, *choices: dict(enumerate(choices, 1)).get(n, 0),
}
