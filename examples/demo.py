"""Replay a won game of Zerline through the public calls, showing the board on the way."""

import textwrap

import patience_rules as pr

DEAL = 7
# Found by patience_rules.analysis.solve().
WINNING_LINE = """
t2-f2 t3-f6 t8-r1 t7-r1 t7-r1 t2-t6 t1-t6 t2-t6 t7-t8 t5-t7 t4-t5 t1-t5 deal deal w-f2 deal
t3-t8 t2-f2 t2-f2 t1-t2 t3-t2 t4-f2 r1-f2 t5-t4 w-t5 t1-t4 w-t1 r1-t1 t7-t1 t7-r1 t7-r1 t3-t7
t6-t3 t2-t7 t6-r1 t6-t1 r1-t1 deal deal w-t7 t6-r1 deal w-t2 deal deal deal w-t7 t6-t7 w-t1
r1-t7 t5-t6 r1-t6 t4-r1 t6-t4 r1-t6 deal w-t4 deal w-f4 deal deal w-t2 deal w-t7 t8-t6 t4-r1
t1-r1 t1-t7 r1-t7 t4-r1 deal deal w-f3 t6-f3 t6-f3 deal w-f6 r1-f6 t4-t3 t6-t4 t3-t6 t7-r1 t7-t1
r1-t1 deal deal w-f4 t8-t4 t8-f3 t5-f3 r1-t4 t5-t7 t5-t2 t5-f2 r1-t2 t5-r1 t8-t5 r1-t8 r1-t5
t8-r1 t8-t5 r1-t5 t8-r1 w-t8 w-t8 w-f2 w-t5 t2-f2 w-t2 deal deal w-t5 deal deal deal w-f4 w-t2
r1-t5 t7-t5 t7-t2 t5-t2 deal w-t3 deal w-t8 deal w-f8 t5-t7 t2-t7 t2-t5 t7-t5 t7-t2 t5-t2 t5-t7
t2-t7 t2-t5 t7-t5 t1-t5 t7-t2 t1-t2 t5-t2 t5-t1 t5-t7 t2-t1 t2-t7 t2-t5 t7-t5 t7-t2 t5-t2 t5-t7
t2-t7 t2-t5 t7-t5 t1-t5 deal w-t5 t1-t7 t1-t2 t7-t2 deal w-f2 t2-t7 t2-t1 t7-t1 t7-t2 t4-r1
t4-t3 t4-f4 t4-f4 r1-t3 t4-t7 t4-r1 w-t4 deal deal w-t8 w-t8 r1-t8 t1-t2 t1-t8 t2-t8 deal w-f4
t7-f4 t1-f4 t7-t1 t2-t1 t8-t1 t8-t2 t8-t7 t2-t7 t2-t8 t2-f4 t1-t7 t1-t8 t7-t8 deal w-t6 t4-r1
w-t4 t7-t1 t5-r1 t5-t8 t5-t1 deal deal deal deal deal w-f7 deal w-t4 w-t4 deal w-f8 t5-t7 t2-t4
t2-f2 t1-t7 w-t8 w-t2 deal deal w-t5 deal w-f3 t8-r1 t8-t7 r1-t7 t8-t5 deal w-t4 w-t4 t1-t4
t8-t1 t5-t4 t5-t8 t1-t5 t8-t1 t5-t8 t4-t1 t4-t5 t8-t4 t5-t8 t4-t5 deal deal w-f1 t3-f1 t6-f1
r1-f1 t1-t5 t1-t4 t8-t1 t5-t4 t5-t8 t4-t8 t4-t5 t8-t5 t8-t4 t5-t4 t5-t8 t4-t8 t4-t5 t1-t4 t5-t1
t4-t5 deal deal w-t6 deal w-t3 t1-t4 t5-t1 t8-t1 t8-t5 t4-t8 t5-t4 deal w-f6 t1-t4 t1-t5 t8-t1
t5-t8 t4-t1 t4-t5 t8-t4 deal w-t1 t7-t1 t7-f6 t7-t5 t7-t8 t5-t8 t5-t7 deal w-f8 t1-f8 t1-f8
t8-f8 t1-t4 t1-f8 w-f8 t8-t1 t7-t8 t4-t8 t4-t7 t8-t7 t8-t4 t7-t4 t7-t8 t4-t8 t4-t7 t8-t7 t8-t5
t7-t5 deal w-f3 t8-f3 t8-f3 t8-f4 t2-f4 t8-t2 t8-f4 w-t8 w-t8 t1-t4 t7-t1 t5-t4 t5-t7 t4-t7
t4-t5 deal t1-t4 t7-t4 t7-t1 w-t1 t5-t7 deal deal deal w-t5 deal w-f7 t6-f7 t3-r1 t3-t6 t3-f7
t3-f1 t3-f6 t4-f1 t7-f1 t4-f6 t7-f6 t4-f1 t4-f8 r1-t6 r1-t3 w-t3 w-f6 t8-t3 t7-t4 t7-f3 t7-f3
t7-f3 t8-t7 t8-f3 deal w-t3 t4-t3 t4-t2 t4-t7 t4-f2 t4-f4 t5-r1 t5-t3 t5-f1 t2-f1 t5-f6 t7-f1
t7-f1 t7-f2 t5-f6 t5-f6 t5-f6 deal w-f5 t6-f5 t6-f5 t6-f5 t6-f5 t6-f5 t6-f7 t1-f7 t1-f5 t3-f5
r1-f7 t1-f7 t1-f5 t1-f8 t3-f7 t3-f7 t2-f7 t3-f8 t3-f8 deal w-f8 deal w-f7 t3-f7 deal w-f1 deal
w-f5 t1-f5 t2-f5 t2-f5
"""
MOVES_BETWEEN_BOARDS = 90


def main():
    state = pr.get_game("zerline").deal(DEAL)
    print(state)
    print("\nLegal moves:", *state.legal_moves())
    print("Why not t1-f1?", state.why_not("t1-f1"))

    moves = WINNING_LINE.split()
    for start in range(0, len(moves), MOVES_BETWEEN_BOARDS):
        batch = moves[start : start + MOVES_BETWEEN_BOARDS]
        for move in batch:
            state = state.play(move)  # Checked: an illegal move would raise.
        print(f"\nMoves {start + 1} to {start + len(batch)}:")
        print(textwrap.fill(" ".join(batch), 80, break_on_hyphens=False), end="\n\n")
        print(state)

    if not state.is_won:
        raise SystemExit("The recorded line did not win.")
    print(f"\nWon deal {DEAL} in {len(moves)} moves.")


if __name__ == "__main__":
    main()
