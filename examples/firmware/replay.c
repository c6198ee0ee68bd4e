/* A whole program that solves and replays: three bytes in, A B C, and a byte out for each operation. */
#include "board.h"
#include "pots.h"

int main(void) {
    for (;;) {
        const uint8_t a = read_byte(), b = read_byte(), c = read_byte();
        pots_plan plan;
        pots_op op;
        pots_solve(a, b, c, &plan);
        while (pots_next(&plan, &op)) write_byte((uint8_t)op);
    }
}
