"""A right solver for one query, as people write them."""

from collections import deque


def solve(a: int, b: int, c: int) -> str:
    paths: dict[tuple[int, int], list[str]] = {(0, 0): []}
    queue = deque([(0, 0)])
    while queue:
        x, y = queue.popleft()
        path = paths[x, y]
        if c in (x, y):
            return "\n".join([str(len(path)), *path])
        forth, back = min(x, b - y), min(y, a - x)
        for levels, operation in (
            ((a, y), "FILL(1)"),
            ((x, b), "FILL(2)"),
            ((0, y), "DROP(1)"),
            ((x, 0), "DROP(2)"),
            ((x - forth, y + forth), "POUR(1,2)"),
            ((x + back, y - back), "POUR(2,1)"),
        ):
            if levels not in paths:
                paths[levels] = [*path, operation]
                queue.append(levels)
    return "impossible"


if __name__ == "__main__":
    print(solve(*map(int, input().split())))
