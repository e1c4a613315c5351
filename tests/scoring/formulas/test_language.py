import random
from fractions import Fraction

import pytest

from scoring.formulas import compile_formula
from scoring.refusal import Refusal
from tests.scoring.formulas.plain import random_tree, value_of, written

VALUES = {"tries": 5, "margin": -3, "half": Fraction(1, 2), "notes": 0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("= 1 + 2 * 3", 7),
        ("TRIES>=4", 1),
        ("tries > = 6", 0),
        ("1/3 + 1/3 + 1/3 = 1", 1),
        ("0.1 + .2 == 0.3", 1),
        ("10 - 2 - 3", 5),
        ("12 / 2 / 3", 2),
        ("7 / 0 + 1", 1),
        ("not tries = 4", 1),
        ("not notes and 0 or 7", 1),
        ("1 or 1 and 0", 1),
        ("2 - -margin", -1),
        ("round(2.5) - round(-2.5)", 6),
        ("floor(-half) + 10 * ceil(half)", 9),
        ("if(notes, 1, 2)", 2),
        ("reaches(10, 5, 10, 20) * 10 + exceeds(10, 5, 10, 20)", 21),
        ("pick(2, 9, 6) + pick(3, 9, 6) + pick(0, 9) + pick(1.5, 9, 6)", 6),
        ("3 × 4 ÷ 6 − 1 ≥ 1", 1),
        ("(" * 20 + "1" + ")" * 20, 1),
        ("-" * 499 + "1", -1),
        ("+".join("1" * 250), 250),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_formula_has_the_value_worked_by_hand(text, value):
    assert compile_formula(text, VALUES)(VALUES) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 + trys", "The bonus, “1 \\+ trys”, has a fault at character 5. .*Did you mean “tries”"),
        ("zzz", "Choose from: tries, margin"),
        ("maxx(1, 2)", "no function “maxx”. Did you mean “max”"),
        ("tries(2)", "is not a function"),
        ("max", "is a function"),
        ("if(1, 2)", r"Write if\(test, a, b\)"),
        ("and(1, 2)", "goes between its two sides"),
        ("1 < tries < 9", "character 11.*do not chain"),
        ("(1 + 2", "at its end. A closing parenthesis"),
        ("1 +", "at its end. A number or a name is missing"),
        ("", "A number or a name is missing"),
        ("2,000", "Write numbers as 2000"),
        ("max(1; 2)", "with commas"),
        ("3 tries", "character 3.*Put one of"),
        ("__import__('os')", "character 12"),
        ("(" * 21 + "1" + ")" * 21, "character 21.*20 deep"),
        ("1" * 501, "the limit is 500"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_the_formula_the_place_and_the_way_out(text, cause):
    with pytest.raises(Refusal, match=cause):
        compile_formula(text, VALUES, "the bonus")


def test_a_working_puts_the_values_in():
    formula = compile_formula("=100 * (Tries - margin) / 8", VALUES)
    assert formula.working(VALUES) == "100 × (5 − (−3)) ÷ 8 = 100"


def test_a_value_past_a_thousand_digits_counts_as_nothing_and_the_working_says_so():
    formula = compile_formula("x * x + 1", ["x"])
    assert formula({"x": 10**500 - 1}) == (10**500 - 1) ** 2 + 1
    assert formula({"x": 10**500}) == formula({"x": Fraction(1, 10**500)}) == 1
    assert formula.working({"x": 10**500}).endswith("= 1. A value of more than 1,000 digits counts as 0.")


def test_random_formulas_agree_with_a_plain_evaluator():
    dice = random.Random(0)
    for _ in range(500):
        tree = random_tree(dice, lambda: dice.choice(list(VALUES)), 3)
        text = dice.choice([str.upper, str.lower])(written(tree))
        if len(text) <= 500:
            assert compile_formula(text, VALUES)(VALUES) == value_of(tree, VALUES.get), text


def test_any_text_is_refused_with_a_cause_or_has_a_value():
    dice, evaluated = random.Random(1), 0
    scraps = [*"()(),,+-*/<>=!.01 9\n\0é½²İ'%", "not ", " and ", "or", "if(", "min(", "pick(", "e9", *VALUES]
    for _ in range(2000):
        text = written(random_tree(dice, lambda: dice.choice(list(VALUES)), 2))
        for _ in range(dice.randint(1, 3)):
            place = dice.randint(0, len(text))
            text = text[:place] + dice.choice(scraps) + text[place + dice.randint(0, 2) :]
        try:
            formula = compile_formula(text, VALUES)
        except Refusal as refusal:
            message = str(refusal)
        else:
            evaluated += 1
            assert type(formula(VALUES)) in (int, Fraction)
            message = formula.working(VALUES)
        assert message.isprintable()
    assert 20 < evaluated < 1900
