"""A variant in three lines. Play it with: patience-rules play examples/variant.py:ROOMY."""

import patience_rules as pr

ZERLINE = pr.get_game("zerline")
ROOMY = ZERLINE.variant("Roomy Zerline", reserve={"capacity": 6}, stock={"redeals": 1})

if __name__ == "__main__":
    print(ROOMY.describe())
    print(ROOMY.deal(7))
