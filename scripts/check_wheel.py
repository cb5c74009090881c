"""Check that a wheel is pure, small and whole: ``python scripts/check_wheel.py WHEEL``."""

import sys
import zipfile
from pathlib import Path

MOST_BYTES = 1_300_000
NEEDED = (
    "patience_rules/py.typed",
    "patience_rules/analysis/general/fitted.json",
    "patience_rules/analysis/hints/prospects.json",
    "patience_rules/games/hint_rates.txt",
    "patience_rules/games/index.txt",
    "patience_rules/games/win_rates.txt",
    "patience_rules/words/data/english.txt",
    "patience_rules/words/data/slurs.txt",
    "patience_rules/words/data/SCOWL-NOTICE.txt",
    ".dist-info/licenses/LICENSE",
)


def main(wheel: Path) -> None:
    size = wheel.stat().st_size
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    faults = [f"lacks {end}" for end in NEEDED if not any(name.endswith(end) for name in names)]
    if not wheel.name.endswith("-py3-none-any.whl"):
        faults.append("is not pure Python")
    if size >= MOST_BYTES:
        faults.append(f"has {size:,} bytes, and must stay under {MOST_BYTES:,}")
    if faults:
        sys.exit(f"{wheel.name} " + "; ".join(faults))
    print(f"{wheel.name}: {size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
