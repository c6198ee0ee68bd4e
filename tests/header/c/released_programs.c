/* Three ways to use released.h, besides examples/firmware/replay.c. PROGRAM picks one. */
#include "board.h"
#include "pots.h"

volatile uint32_t a, b, c;

int main(void) {
#if PROGRAM == 1
    write_byte((uint8_t)pots_solve(a, b, c, 0));
#elif PROGRAM == 2
    pots_plan plan;
    const uint16_t *const steps = &plan.steps;
    write_byte((uint8_t)pots_solve(a, b, c, &plan));
    write_byte((uint8_t)*steps);
#else
    pots_plan plan;
    pots_op op;
    if (pots_solve(3, 5, 4, &plan) == POTS_OK)
        while (pots_next(&plan, &op))
            for (const char *name = pots_op_name(op); *name; name++) write_byte((uint8_t)*name);
#endif
    return 0;
}
