/* A right search for one query, as people write them: it never clears its globals. C and C++. */
#include <stdio.h>
#include <stdlib.h>

static const char *names[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
static struct { int x, y, steps, operation, before; } queue[500];
static char seen[101][101];
static int head, tail = 1;

static void print_path(int state) {
    if (state == 0) return;
    print_path(queue[state].before);
    printf("\n%s", names[queue[state].operation]);
}

/* Prints the answer, with no newline at its end. */
static void solve(int a, int b, int c) {
    for (seen[0][0] = 1; head < tail; head++) {
        int x = queue[head].x, y = queue[head].y;
        if (x == c || y == c) {
            printf("%d", queue[head].steps);
            print_path(head);
            return;
        }
        int forth = x < b - y ? x : b - y, back = y < a - x ? y : a - x;
        int xs[] = {a, x, 0, x, x - forth, x + back}, ys[] = {y, b, y, 0, y + forth, y - back};
        for (int operation = 0; operation < 6; operation++) {
            if (seen[xs[operation]][ys[operation]]) continue;
            seen[xs[operation]][ys[operation]] = 1;
            queue[tail].x = xs[operation];
            queue[tail].y = ys[operation];
            queue[tail].steps = queue[head].steps + 1;
            queue[tail].operation = operation;
            queue[tail++].before = head;
        }
    }
    printf("impossible");
}
