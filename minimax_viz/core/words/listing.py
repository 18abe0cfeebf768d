"""The code shown beside a dry run, the lines that each step runs, and each call's variables.

A run that the function of lesson 1 or 2 can make shows that function, as the lesson has it.
"""

from math import inf
from weakref import WeakKeyDictionary

from ..attributes import bare_number
from ..games.protocol import CHANCE
from ..games.scores import show
from ..games.tictactoe import TicTacToe
from ..games.tree import Tree
from ..search.nodes import Node
from ..search.options import RIGHT_TO_LEFT
from ..search.steps import Event

# Each line: the options that it needs, the tags of the steps that light it, and its text.
# With a table, what is between ‹ and › is kept on its way out. § is the order.
GENERAL = """\
plain          | enter     | def minimax(node):
prunes         | enter     | def alphabeta(node, α, β):
table plain    |           |   if node in table:
table prunes   |           |   if table.settles(node, α, β):
table          | hit       |     return table[node]
table plain    |           |   keep = table.keeper(node)
table prunes   |           |   keep = table.keeper(node, α, β)
               |           |   if not node.children:
               | leaf      |     return ‹node.score›
depth          |           |   if node.depth == limit:
depth          | estimate  |     return ‹guess(node)›
chance         |           |   if node.chance:
chance plain   |           |     total = 0
chance plain   |           |     for p, child in node.outcomes§:
chance plain   | sum add   |       total += p * minimax(child)
chance plain   | mean      |     return ‹total›
chance prunes  |           |     return ‹mean(node, α, β)›
               |           |   best = -inf if node.max else inf
               |           |   for child in node.children§:
plain          | call      |     value = minimax(child)
prunes         | call      |     value = alphabeta(child, α, β)
               |           |     if node.max:
               | max       |       best = max(best, value)
prunes         | max       |       α = max(α, best)
               |           |     else:
               | min       |       best = min(best, value)
prunes         | min       |       β = min(β, best)
prunes ties    | cut       |     if α >= β: break
prunes apart   | cut       |     if α > β: break
               | return    |   return ‹best›
"""
# Ballard's *-minimax, for scores from `low` to `high`.
MEAN = """\
      |      |
      |      | def mean(node, α, β):
      |      |   total = 0
      |      |   rest = 1  # odds not yet read
      |      |   for p, child in node.outcomes§:
      |      |     rest -= p
      |      |     least = most = 0
      |      |     if rest:
      |      |       least = rest * low
      |      |       most = rest * high
      |      |     a = (α - total - most) / p
      |      |     b = (β - total - least) / p
      |      |     a = max(a, low)
      |      |     b = min(b, high)
      | sum  |     value = alphabeta(child, a, b)
      | add  |     total += p * value
ties  | low  |     if rest and total + most <= α:
apart | low  |     if rest and total + most < α:
      | low  |       return total + most
ties  | high |     if rest and total + least >= β:
apart | high |     if rest and total + least > β:
      | high |       return total + least
      | mean |   return total
"""
FLAT = '''\
| enter  | def minimax(depth, is_max, scores, index, height):
|        |     """The value of node `index` at this depth."""
|        |     if depth == height:
| leaf   |         return scores[index]
| left   |     left = minimax(depth + 1, not is_max, scores, 2 * index, height)
| right  |     right = minimax(depth + 1, not is_max, scores, 2 * index + 1, height)
| return |     return max(left, right) if is_max else min(left, right)
'''
BOARD = '''\
| enter        | def minimax(board, me, is_max):
|              |     """The value of the board for `me`."""
|              |     score = evaluate(board, me)
|              |     if score != 0 or not moves_left(board):
| leaf         |         return score
|              |     opponent = "O" if me == "X" else "X"
|              |     values = []
|              |     for cell in range(9):
|              |         if board[cell] == ".":
| call         |             board[cell] = me if is_max else opponent
| call max min |             values.append(minimax(board, me, not is_max))
| max min      |             board[cell] = "."
| return       |     return max(values) if is_max else min(values)
'''
BINARY: WeakKeyDictionary[object, bool] = WeakKeyDictionary()  # every sentence of a run asks


def listing_for(node: Node) -> str:
    """GENERAL, FLAT or BOARD, for the run that a node is in."""
    problem, source = node.problem, node.problem.source
    if problem.prunes or problem.table or problem.limit != inf or problem.order:
        return GENERAL
    if type(source) is TicTacToe:
        return GENERAL if source.prefer_fast_wins else BOARD
    if node.record not in BINARY:
        BINARY[node.record] = isinstance(source, Tree) and is_binary(source)
    return FLAT if BINARY[node.record] else GENERAL


def is_binary(tree: Tree) -> bool:
    """Is it a full binary tree of scores, in which MAX and MIN take turns?"""
    size = tree.root.size
    if tree.shared or tree.root.position is not None or not 1 < size.leaves == 2**size.height:
        return False
    for node in tree.nodes():
        next_players = [child.to_move for child in node.children if child.children]
        if len(node.children) not in (0, 2) or node.to_move in next_players:
            return False
    return not tree.has_chance


class Listing:
    """Real Python, with only the lines that a run can reach."""

    def __init__(self, root: Node) -> None:
        problem, self.template = root.problem, listing_for(root)
        flags = {
            "prunes" if problem.prunes else "plain": True,
            "ties" if problem.cut_on_equal else "apart": True,
            "depth": problem.limit != inf,
            "table": problem.table,
            "chance": root.record.has_chance,
        }
        code = self.template + (MEAN if problem.prunes and root.record.has_chance else "")
        rows = [row.split("|") for row in code.splitlines()]
        rows = [row for row in rows if all(map(flags.get, row[0].split()))]
        before, after = ("keep(", ")") if problem.table else ("", "")
        self.tags = [tags.split() for _, tags, _ in rows]
        self.source = "\n".join(text[1:] for *_, text in rows)
        self.source = self.source.replace("‹", before).replace("›", after)
        self.source = self.source.replace("§", "[::-1]" if problem.order == RIGHT_TO_LEFT else "")

    def lit(self, event: Event) -> list[int]:
        """The lines that a step runs."""
        tag = self.tag_of(event)
        return [number for number, tags in enumerate(self.tags) if tag in tags]

    def tag_of(self, event: Event) -> str:
        node = event.node
        called = node if event.kind == "enter" else event.child
        if called and called.parent:
            if self.template == FLAT:
                return "right" if called.index else "left"
            if called.parent.player == CHANCE:
                return "add" if event.child else "sum"
            return node.player if event.child else "call"
        if event.kind in ("enter", "hit"):
            return event.kind
        if node.is_guess:
            return "estimate"
        if not node.moves:
            return "leaf"
        if node.player == CHANCE and node.skipped:
            return "low" if node.fails_low else "high"
        return "mean" if node.player == CHANCE else event.kind

    def variables(self, node: Node, event: Event) -> dict[str, str]:
        """What an open call holds at a step, by the names that the code has."""
        assert node.call
        taken, known = node.taken(event.index), {}
        if node.problem.prunes:
            known["α"], known["β"] = map(show, node.window_after(taken))
        if event.index == node.start:  # it has only its arguments yet
            return known
        if self.template != GENERAL:
            values = [show(child.value) for child in node.call.children[:taken]]
            if self.template == FLAT:
                return dict(zip(("left", "right"), values, strict=False))
            if node.moves:
                return {"values": f"[{', '.join(values)}]"}
            return {"score": show(node.score)}
        name = "total" if node.player == CHANCE else "best"
        if node.call.children and f" {name} = " in self.source:
            known[name] = bare_number(node.so_far(taken)) if taken else show(node.totals.best[0])
        if event.child and node.path == event.path and node.player != CHANCE:
            known["value"] = bare_number(event.child.result)
        return known
