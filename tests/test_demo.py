"""The demo that `make demo` runs."""

import runpy
from pathlib import Path


def test_the_demo_wins_without_input(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples/demo.py"), run_name="__main__")
    out = capsys.readouterr().out
    assert "Stock        s  64 cards" in out
    last_board = out.partition("Zerline - won")[2]
    assert sorted(word for word in last_board.split() if word[0] == "Q") == sorted(
        ["QC", "QS", "QH", "QD"] * 2
    )
    assert out.splitlines()[-1].startswith("Won deal")
