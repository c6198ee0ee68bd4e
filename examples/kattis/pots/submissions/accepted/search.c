/* A breadth-first search. It breaks ties the other way from the answer files, so it is accepted
 * only if the output validator is in use. */
#include <stdio.h>

static struct state {
    int one, two, steps, parent;
    const char *operation;
} queue[101 * 101];
static int queued;

static void reach(int one, int two, int parent, const char *operation) {
    static char seen[101][101];
    if (seen[one][two] || (!one && !two)) return;
    seen[one][two] = 1;
    queue[++queued] = (struct state){one, two, queue[parent].steps + 1, parent, operation};
}

static void print_path(int index) {
    if (!index) return;
    print_path(queue[index].parent);
    puts(queue[index].operation);
}

int main(void) {
    int a, b, c;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    for (int index = 0; index <= queued; index++) {
        const int one = queue[index].one, two = queue[index].two, total = one + two;
        if (one == c || two == c) {
            printf("%d\n", queue[index].steps);
            print_path(index);
            return 0;
        }
        reach(one, b, index, "FILL(2)");
        reach(a, two, index, "FILL(1)");
        reach(one, 0, index, "DROP(2)");
        reach(0, two, index, "DROP(1)");
        reach(total < a ? total : a, total < a ? 0 : total - a, index, "POUR(2,1)");
        reach(total < b ? 0 : total - b, total < b ? total : b, index, "POUR(1,2)");
    }
    puts("impossible");
    return 0;
}
