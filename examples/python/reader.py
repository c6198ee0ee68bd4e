"""Answers each query on stdin from the compact table, as docs/compact-table.md specifies.

pots generate bin -o pots.bin && echo 3 5 4 | python3 reader.py pots.bin
"""

import sys
from pathlib import Path


def plan(table: bytes, a: int, b: int, c: int) -> tuple[int, int] | None:
    """The source pot and the number of steps, or None if the target is impossible."""
    smaller, larger = sorted((a, b))
    index = larger * (larger - 1) // 2 + smaller - 1
    if smaller < 1 or c < 0 or index >= len(table):
        raise ValueError(f"{a} {b} {c} is out of range")
    if c > larger:
        return None
    if c in (0, a, b):
        return (1 if c in (0, a) else 2), min(c, 1)
    gcd = table[index] * smaller % (a + b)
    scaled = table[index] * c % (a + b)
    if scaled % gcd != 0:
        return None
    rounds = scaled // gcd, (a + b - scaled) // gcd
    one, two = rounds if a <= b else rounds[::-1]
    one, two = one - (c < a), two - (c < b)
    return (2, 2 * two) if two < one else (1, 2 * one)


def operations(a: int, b: int, source: int, steps: int) -> list[str]:
    """The plan in the puzzle's spelling."""
    other, gained, lost = (2, a, b) if source == 1 else (1, b, a)
    names: list[str] = []
    total = 0
    while len(names) < steps:
        names.append(f"FILL({source})" if total < lost else f"DROP({other})")
        names.append(f"POUR({source},{other})")
        total += gained if total < lost else -lost
    return names[:steps]


if __name__ == "__main__":
    table = Path(sys.argv[1]).read_bytes()
    for line in sys.stdin:
        a, b, c = map(int, line.split())
        found = plan(table, a, b, c)
        lines = [str(found[1]), *operations(a, b, *found)] if found else ["impossible"]
        print("\n".join(lines))
