/* Answers each query on stdin. It is both C and C++.
 *
 *     pots generate c -o pots.h && cc main.c pots.c && echo 3 5 4 | ./a.out
 */
#include <inttypes.h>
#include <stdio.h>

#include "pots.h"

int main(void) {
    uint32_t a, b, c;
    while (scanf("%" SCNu32 " %" SCNu32 " %" SCNu32, &a, &b, &c) == 3) {
        pots_plan plan;
        pots_op op;
        switch (pots_solve(a, b, c, &plan)) {
        case POTS_OK: printf("%llu\n", (unsigned long long)plan.steps); break;
        case POTS_IMPOSSIBLE: puts("impossible"); break;
        default: puts("out of range");
        }
        while (pots_next(&plan, &op)) puts(pots_op_name(op));
    }
    return 0;
}
