/* A whole program that follows hints: five bytes in, A B C and the two levels, and a byte out for
 * each operation. */
#include "board.h"
#include "pots.h"

int main(void) {
    for (;;) {
        pots_position position;
        pots_op op;
        pots_count steps_left;
        position.a = read_byte();
        position.b = read_byte();
        position.c = read_byte();
        position.one = read_byte();
        position.two = read_byte();
        while (pots_hint(&position, &op, &steps_left) == POTS_OK && steps_left > 0) {
            write_byte((uint8_t)op);
            pots_apply(&position, op);
        }
    }
}
