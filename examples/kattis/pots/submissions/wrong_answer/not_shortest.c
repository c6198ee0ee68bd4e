/* Always pours from pot 1. That reaches every target that can be reached, but not always soonest. */
#include <stdio.h>

int main(void) {
    const char *path[400];
    int a, b, c, one = 0, two = 0, steps = 0;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    for (; one != c && two != c; steps++) {
        if (steps == 400) return puts("impossible") < 0;
        if (two == b) {
            path[steps] = "DROP(2)", two = 0;
        } else if (one == 0) {
            path[steps] = "FILL(1)", one = a;
        } else {
            path[steps] = "POUR(1,2)";
            while (one > 0 && two < b) one--, two++;
        }
    }
    printf("%d\n", steps);
    for (int step = 0; step < steps; step++) puts(path[step]);
    return 0;
}
