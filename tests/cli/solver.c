/* A right solver that reads until the end of its input, with faults to order.
 *
 *     solver [FAULT WHEN]...
 *
 * WHEN is a query such as "3 5 4", "after 3 5 4" for whatever follows that, "#N" for the Nth query of
 * a process, "N.." for the Nth and all later ones, or "*" for every query.
 * With "pour1 *" it has POUR1's input and output. */
#define _POSIX_C_SOURCE 200809L
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#define DIE() (*(volatile int *)0 = 0)
#define LEAVE_CHILD(self) _spawnl(_P_NOWAIT, self, self, "linger", "\"*\"", NULL)
int _dowildcard = 0; /* Leaves "*" as it is. */

/* Windows does this by itself. Wine runs out of stack before it gets so far. */
static LONG WINAPI end_on_overflow(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_STACK_OVERFLOW) TerminateProcess(GetCurrentProcess(), code);
    return EXCEPTION_CONTINUE_SEARCH;
}
#else
#define DIE() raise(SIGKILL)
#define LEAVE_CHILD(self) (fork() || execl(self, self, "linger", "*", (char *)NULL))
#endif

static char **faults, query[40], ordinal[20], previous[50];
static int number;

static int applies(const char *when) {
    if (strstr(when, "..")) return number >= atoi(when);
    return !strcmp(when, "*") || !strcmp(when, query) || !strcmp(when, ordinal) || !strcmp(when, previous);
}

static int has(const char *fault) {
    for (char **it = faults; it[0] && it[1]; it += 2)
        if (!strcmp(it[0], fault) && applies(it[1])) return 1;
    return 0;
}

static int recurse(volatile int *depth) {
    volatile int deeper = *depth + 1;
    return deeper < 0 ? 0 : recurse(&deeper) + deeper;
}

/* The steps of pouring from one pot until the target shows, or -1 if it never does. */
static int pour(const int size[2], int from, int target, int print) {
    static const char *const names[2][3] = {{"FILL(1)", "POUR(1,2)", "DROP(2)"},
                                            {"FILL(2)", "POUR(2,1)", "DROP(1)"}};
    int source = 0, other = 0, steps = 0;
    for (; source != target && other != target; steps++) {
        int room = size[!from] - other, step = !room ? 2 : source ? 1 : 0;
        if (steps && !source && !other) return -1;
        if (step == 0) source = size[from];
        if (step == 1) room = source < room ? source : room, source -= room, other += room;
        if (step == 2) other = 0;
        if (print) puts(names[from][step]);
    }
    return steps;
}

static void answer(const int size[2], int target) {
    int steps[2] = {pour(size, 0, target, 0), pour(size, 1, target, 0)};
    int from = has("one-way") ? 0 : has("other-tie") ? steps[1] <= steps[0] : steps[1] < steps[0];
    if (steps[from] < 0 || has("impossible")) {
        fputs(has("minus-one") || has("pour1") ? "-1\n" : has("no-newline") ? "impossible" : "impossible\n", stdout);
        return;
    }
    printf("%d\n", steps[from] + has("miscount") + has("waste"));
    if (has("waste")) puts("DROP(1)");
    if (!has("pour1")) pour(size, from, target, 1);
}

int main(int argc, char **argv) {
    static char whole_output[1 << 22];
    int size[2], target;
    faults = argv + (argc > 0);
#ifdef _WIN32
    AddVectoredExceptionHandler(1, end_on_overflow);
#endif
    if (has("linger")) return sleep(100);
    if (has("hoard")) setvbuf(stdout, whole_output, _IOFBF, sizeof whole_output);
    if (has("pour1") && scanf("%d", &target) != 1) return 1;
    while (scanf("%d %d %d", &size[0], &size[1], &target) == 3) {
        sprintf(previous, "after %s", query);
        sprintf(query, "%d %d %d", size[0], size[1], target);
        sprintf(ordinal, "#%d", ++number);
        if (has("signal")) DIE();
        if (has("recurse")) recurse(&target);
        if (has("child")) LEAVE_CHILD(argv[0]);
        if (has("exit")) return fputs("out of \033[31mluck\n", stderr), 7;
        for (clock_t start = clock(); has("spin") && clock() - start < CLOCKS_PER_SEC / 50;) continue;
        if (has("hang")) sleep(100);
        while (has("flood")) puts("FILL(1)");
        while (has("flood-stderr")) fputs("still here, still here, still here\n", stderr);
        if (has("debug")) printf("solving %s\n", query);
        if (has("echo")) puts(query);
        if (!has("silent")) answer(size, target);
        if (has("twice")) answer(size, target);
        if (has("trailer")) puts("done");
        if (has("quit")) break;
    }
    return 0;
}
