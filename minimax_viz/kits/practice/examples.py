"""Small trees that each make one point."""

EXAMPLES: dict[str, list[object]] = {
    # The best leaf is 7, and MAX gets 1.
    "eight scores": [1, 1, 2, -3, 5, 7, -2, -4],
    # The move towards 99 is the worse one.
    "greedy trap": [[3, 5], [99, -9]],
    # A best that starts at 0 goes wrong.
    "all negative": [[-5, -2], [-8, -1]],
    # One leaf refutes a move. From Russell and Norvig, Artificial Intelligence: A Modern Approach.
    "first cut": [[3, 12, 8], [2, 4, 6], [14, 5, 2]],
    # A bound set at the root cuts three levels down.
    "deep cutoff": [[[[5, 6], [4, 7]], [[8, 9], [2, 1]]], [[[3, 9], [7, 8]], [[6, 2], [9, 4]]]],
    # The last move returns 3, like the best one, and is worth 2.
    "false tie": [[1, 1], [5, 3], [4, 3, 2]],
    # In this order nothing is cut.
    "worst order": [[3, 2, 1], [6, 5, 4], [9, 8, 7]],
}
