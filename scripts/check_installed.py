"""Play Zerline and Zolitaire with an installed copy of the library, away from the checkout.

Run it with the Python of the environment to check. It needs nothing but the library.
"""

import random
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import patience_rules as pr
from patience_rules.analysis import solve


def expect(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"failed: {claim}")


def play_at_random(name: str) -> None:
    game = pr.get_game(name)
    history, chance = pr.History(game.deal(7)), random.Random(7)
    played = []
    while len(played) < 60 and (moves := history.state.legal_moves()):
        played.append(str(chance.choice(moves)))
        history = history.play(played[-1])
    state = history.state
    expect(set(played) - {"deal"}, f"{name} moves a card")
    expect(game.from_text(state.to_text()) == state, f"{name} reads its own text")
    expect(pr.History.from_json(history.to_json()).state == state, f"{name} reloads a save")
    print(f"{name}: played {len(played)} moves")


def win_zerline() -> None:
    for number in range(1, 21):
        state = pr.get_game("zerline").deal(number)
        result = solve(state, seconds=2)
        if result.verdict == "winnable":
            for move in result.moves:
                state = state.play(move)
            expect(state.is_won, f"the solution of Zerline deal {number} wins")
            print(f"zerline: won deal {number}")
            return
    sys.exit("failed: none of 20 Zerline deals was won")


def run_commands() -> None:
    script = shutil.which("patience-rules", path=sysconfig.get_path("scripts"))
    expect(script, "the patience-rules command is installed")
    for command in ([str(script)], [sys.executable, "-m", "patience_rules"]):
        output = subprocess.check_output([*command, "--version"], text=True)
        expect(pr.__version__ in output, f"{command[-1]} gives its version")
    for name in ("zerline", "zolitaire"):
        play = [str(script), "play", name, "--deal", "7"]
        expect(subprocess.check_output(play, input=b"deal\n"), f"the command plays {name}")


def main() -> None:
    home = Path(sysconfig.get_path("purelib")).resolve()
    expect(Path(pr.__file__).resolve().is_relative_to(home), f"{pr.__file__} is installed")
    expect(metadata.version("patience-rules") == pr.__version__, "the versions agree")
    play_at_random("zerline")
    play_at_random("zolitaire")
    win_zerline()
    run_commands()


if __name__ == "__main__":
    main()
