"""Reading a game-tree test of Berkeley's CS188: fields such as depth: "2", some of many lines."""

import re
from functools import cache

from ...core.errors import MAX_LEVELS, InputError, brief, check_size
from ...core.games.protocol import CHANCE, MAX, MIN
from .branches import Branch
from .tokens import read_number, read_score

IS_TEST = re.compile(r'(?m)^(class|successors): *"')
FIELD = re.compile(r'(?m)^(\w+): *(?:"""((?s:.*?))^"""|"(.*)")[ \t]*$|^[ \t]*+[^#\s].*')
NEEDED = ("depth", "num_agents", "start_state", "successors", "evaluation")
OPTIONAL = ("class", "alg", "diagram", "win_states", "lose_states")
OPPONENTS = {"MinimaxAgent": MIN, "AlphaBetaAgent": MIN, "ExpectimaxAgent": CHANCE}


def read_test(text: str) -> tuple[Branch, tuple[str, ...]]:
    """The test's tree, down to its depth, and its cycle of agents."""
    fields = fields_of(text)
    if (alg := fields.get("alg", "MinimaxAgent")) not in OPPONENTS:
        raise InputError(f"alg is {brief(alg)}. Give one of {', '.join(OPPONENTS)}.")
    agents = (MAX, *[OPPONENTS[alg]] * (int(fields["num_agents"]) - 1))
    limit = min(int(fields["depth"]) * len(agents), MAX_LEVELS + 1)  # depth counts whole rounds
    scores: dict[str, float] = {}
    for state, typed in rows_of(fields["evaluation"], "state score"):
        score = read_score(typed, f"The evaluation of {state}")
        if scores.setdefault(state, score) != score:
            raise InputError(f"The state {brief(state)} has two evaluations. Take one out.")
    edges: dict[str, list[list[str]]] = {}
    for state, *edge in rows_of(fields["successors"], "state move state"):
        edges.setdefault(state, []).append(edge)
    for state in f"{fields.get('win_states', '')} {fields.get('lose_states', '')}".split():
        if state not in scores and read_number(state) is not None:
            raise InputError(f"The game ends at {state}, which has no evaluation. Is it a state?")
        edges.pop(state, None)

    @cache
    def node(state: str, depth: int) -> Branch:
        check_size(0, depth)
        onward = edges.get(state, []) if depth < limit else []
        if not onward and state not in scores:
            raise InputError(f"The search stops at {brief(state)}. Give it an evaluation.")
        children = [node(child, depth + 1) for _, child in onward]
        return Branch(children, name=state, value=scores.get(state), labels=[m for m, _ in onward])

    return node(fields["start_state"], 0), agents


def fields_of(text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    for match in FIELD.finditer(text):
        if match[1] not in NEEDED + OPTIONAL or match[1] in fields:
            raise InputError(f"Only a GraphGameTreeTest is read, which has no {brief(match[0])}.")
        fields[match[1]] = match[2] or match[3] or ""
    if missing := [name for name in NEEDED if name not in fields]:
        raise InputError(f"This test has no {missing[0]}. Give a whole GraphGameTreeTest.")
    for name in ("depth", "num_agents"):
        if not re.fullmatch(r"[1-9][0-9]{0,2}", fields[name]):
            raise InputError(f"{name} is {brief(fields[name])}. Give a number from 1 to 999.")
    return fields


def rows_of(text: str, columns: str) -> list[list[str]]:
    rows = [line.split() for line in text.split("\n") if line.strip()]
    for row in rows:
        if len(row) != len(columns.split()):
            raise InputError(f"The test has the line {brief(' '.join(row))}. Give: {columns}.")
    return rows
