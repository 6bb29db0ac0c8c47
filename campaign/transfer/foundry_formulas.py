"""Foundry's formulas, such as `2 + floor(@class.level / 5)`: arithmetic only, with no dice or scripts."""

import math
import operator
import re
from collections import deque
from collections.abc import Callable, Mapping

from campaign import limits

_MOST_TOKENS = 120
_HUGE = 10**6
_LABEL = re.compile(r"\[[^\[\]]*\]")
_TOKEN = re.compile(r"[0-9]*\.?[0-9]+|@[\w.]+|[A-Za-z.]+|[<>=!]=+|&&|\|\||\S")
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "||": (1, lambda left, right: left or right),
    "&&": (2, lambda left, right: left and right),
    **dict.fromkeys(("==", "==="), (3, operator.eq)),
    **dict.fromkeys(("!=", "!=="), (3, operator.ne)),
    "<": (4, operator.lt),
    "<=": (4, operator.le),
    ">": (4, operator.gt),
    ">=": (4, operator.ge),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, operator.truediv),
    "%": (6, math.fmod),
}
_SIGNS: dict[str, Callable[[float], float]] = {"-": operator.neg, "+": operator.pos, "!": operator.not_}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    # JavaScript rounds a half up, where Python rounds it to even.
    "round": lambda value: math.floor(value + 0.5),
    "trunc": math.trunc,
    "abs": abs,
    "sign": lambda value: (value > 0) - (value < 0),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    **dict.fromkeys(("clamp", "clamped"), lambda value, low, high: min(max(value, low), high)),
    **dict.fromkeys(("if", "ifelse"), lambda test, then=1, otherwise=0: then if test else otherwise),
    "lookup": lambda index, other, *values: values[int(index)] if 0 <= index < len(values) else other,
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
    "not": operator.not_,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
}
# A class or a skill that the actor lacks has no levels or ranks.
_NONE_IF_MISSING = re.compile(r"classes\.\w+\.(?:level|hitDice|mythicTier)|skills\.[\w.]+\.rank")


def evaluate(formula: str, variables: Mapping[str, float]) -> int | None:
    """The result, rounded down. None for a formula that cannot be worked out."""
    if len(formula) > limits.LINE:
        return None
    tokens = _TOKEN.findall(_LABEL.sub("", formula)) or ["0"]
    if len(tokens) > _MOST_TOKENS:
        return None
    try:
        value = _Parser(deque([*tokens, "end of formula"]), variables).until("end of formula")
        return math.floor(value) if abs(value) < _HUGE else None
    except ArithmeticError, LookupError, TypeError, ValueError:
        return None


class _Parser:
    def __init__(self, tokens: deque[str], variables: Mapping[str, float]) -> None:
        self.tokens = tokens
        self.variables = variables

    def until(self, closing: str) -> float:
        value = self.choice()
        self.expect(closing)
        return value

    def choice(self) -> float:
        value = self.operation(0)
        if not self.took("?"):
            return value
        then, otherwise = self.until(":"), self.choice()
        return then if value else otherwise

    def operation(self, above: int) -> float:
        value = self.term()
        while self.tokens[0] in _OPERATORS and _OPERATORS[self.tokens[0]][0] > above:
            precedence, apply = _OPERATORS[self.tokens.popleft()]
            value = apply(value, self.operation(precedence))
        return value

    def term(self) -> float:
        token = self.tokens.popleft()
        if token == "(":
            return self.until(")")
        if token in _SIGNS:
            return _SIGNS[token](self.term())
        if token.startswith("@"):
            name = token[1:]
            return self.variables.get(name, 0) if _NONE_IF_MISSING.fullmatch(name) else self.variables[name]
        if _NUMBER.fullmatch(token):
            return float(token)
        return _FUNCTIONS[token.removeprefix("Math.")](*self.arguments())

    def arguments(self) -> list[float]:
        self.expect("(")
        values = [self.choice()]
        while self.took(","):
            values.append(self.choice())
        self.expect(")")
        return values

    def took(self, token: str) -> bool:
        return self.tokens[0] == token and bool(self.tokens.popleft())

    def expect(self, token: str) -> None:
        if not self.took(token):
            raise ValueError(token)
