"""A chapter's `enterCondition`. It is parsed to a tree and walked here; nothing in it is ever run."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

MAX_LENGTH = 500
FUNCTIONS = ("inventory.has", "inventory.count", "visited")

Lookup = Callable[..., Any]
"""Gives the value of a dotted name, or of one of FUNCTIONS for its argument. None for what is not set."""

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|&&|\|\||[=!]==?|[<>]=|[=!]|[A-Za-z_][\w.]*""")
_SIGNS = {"&&": "and", "||": "or", "!": "not", "=": "==", "===": "==", "!==": "!="}
_WORDS = {"and": "and", "or": "or", "not": "not", "true": "True", "false": "False", "null": "None"}
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


class BadCondition(ValueError):
    pass


def _respell(token: re.Match[str]) -> str:
    if token[0][0] in "'\"":
        return repr(token[0][1:-1])
    return f" {(_SIGNS | _WORDS).get(token[0].lower(), token[0])} "


@lru_cache(maxsize=1024)
def _parse(condition: str) -> ast.expr:
    if len(condition) > MAX_LENGTH:
        raise BadCondition(f"it is over {MAX_LENGTH} characters")
    source = _TOKEN.sub(_respell, " ".join(condition.translate(_STRAIGHT_QUOTES).split()))
    try:
        return ast.parse(source.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadCondition("it cannot be read as a condition") from None


def names_in(condition: str) -> list[str]:
    """The values that it asks about. Raises BadCondition for anything that `holds` could not evaluate."""
    asked: list[str] = []
    holds(condition, lambda name, *arguments: None if arguments else asked.append(name))
    return list(dict.fromkeys(asked))


def holds(condition: str, lookup: Lookup) -> bool:
    return bool(_value(_parse(condition), lookup))


def _value(node: ast.expr, lookup: Lookup) -> Any:
    """It takes no short cuts, so that one pass checks the whole tree."""
    match node:
        case ast.Constant(value=str() | int() | float() | None):
            return node.value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
        case ast.UnaryOp(op=ast.Not()):
            return not _value(node.operand, lookup)
        case ast.BoolOp():
            values = [_value(each, lookup) for each in node.values]
            return all(values) if isinstance(node.op, ast.And) else any(values)
        case ast.Compare():
            sides = [_value(each, lookup) for each in (node.left, *node.comparators)]
            outcomes = list(map(_compare, node.ops, sides, sides[1:]))
            return all(outcomes)
        case ast.Call(args=[ast.Constant(value=str(argument))], keywords=[]) if _name(node.func) in FUNCTIONS:
            return lookup(_name(node.func), argument)
        case ast.Call():
            raise BadCondition(f"the only functions are {', '.join(FUNCTIONS)}, each with one quoted word")
    return lookup(_name(node))


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name():
            return node.id
        case ast.Attribute():
            return f"{_name(node.value)}.{node.attr}"
    raise BadCondition("it may hold only names, numbers, quoted text, comparisons, AND, OR and NOT")


def _compare(how: ast.cmpop, left: Any, right: Any) -> bool:
    if isinstance(how, ast.Eq | ast.NotEq):
        return (_equals(left, right) or _equals(right, left)) == isinstance(how, ast.Eq)
    if type(how) not in _ORDERINGS:
        raise BadCondition("the comparisons are ==, !=, <, <=, > and >=")
    sides = (left or 0, right or 0)
    return all(isinstance(side, int | float) for side in sides) and _ORDERINGS[type(how)](*sides)


def _equals(left: Any, right: Any) -> bool:
    """What is not set equals 0, false and ''. A tuple is one thing with several names."""
    if isinstance(left, tuple):
        return any(_equals(name, right) for name in left)
    if isinstance(left, str) and isinstance(right, str):
        return left.casefold() == right.casefold()
    return not right if left is None else bool(left == right)
