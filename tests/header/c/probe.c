/* Calls the header's functions on request and reports all that they return. It is both C and C++,
 * for the host and for each chip. ../probe.rs makes the requests and knows the right replies.
 * Declarations come first in each block, as cc65 requires. */
#include "board.h"
#include "pots.h"

/* Ends a list. As an operation it is none of the six, though it fits their type. */
#define END 7

static uint32_t read_number(void) {
    uint32_t number = 0;
    uint8_t i;
    for (i = 0; i < 4; i++) number = number << 8 | read_byte();
    return number;
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static void write_count(pots_count count) {
    for (; count > 127; count = (pots_count)(count >> 7)) write_byte((uint8_t)(count | 128));
    write_byte((uint8_t)count);
}

static void write_text(const char *text) {
    do write_byte((uint8_t)*text);
    while (*text++);
}

static void solve(void) {
    const uint32_t a = read_number(), b = read_number(), c = read_number();
    uint32_t wanted = read_number();
    /* Kept from the last request, so that a plan which is not emptied shows. */
    static pots_plan plan;
    pots_op op;
    write_byte((uint8_t)pots_solve(a, b, c, &plan));
    while (wanted-- && pots_next(&plan, &op)) write_byte((uint8_t)op);
    write_byte(END);
    write_count(plan.steps);
}

static void solve_without_plan(void) {
    const uint32_t a = read_number(), b = read_number(), c = read_number();
    write_byte((uint8_t)pots_solve(a, b, c, 0));
}

static void read_position(pots_position *position) {
    /* Read first, since SDCC 4.2 spoils the pointer in `position->b = read_number()`. */
    pots_litres litres[5];
    uint8_t i;
    for (i = 0; i < 5; i++) litres[i] = (pots_litres)read_number();
    position->a = litres[0];
    position->b = litres[1];
    position->c = litres[2];
    position->one = litres[3];
    position->two = litres[4];
}

static void hint(void) {
    pots_position position;
    pots_op op = (pots_op)END;
    pots_count steps_left = 1;
    read_position(&position);
    write_byte((uint8_t)pots_hint(&position, 0, 0));
    write_byte((uint8_t)pots_hint(&position, &op, &steps_left));
    write_byte((uint8_t)op);
    write_count(steps_left);
}

static void apply(void) {
    pots_position position;
    read_position(&position);
    pots_apply(&position, (pots_op)read_number());
    write_count(position.one);
    write_count(position.two);
}

static void name(void) {
    const pots_op op = (pots_op)read_number();
    char copy[POTS_OP_NAME_SIZE];
    write_text(pots_op_name(op));
    write_text(pots_copy_op_name(op, copy));
}

int main(void) {
    for (;;) {
        const uint8_t request = read_byte();
        if (request == 's') solve();
        if (request == 'r') solve_without_plan();
        if (request == 'h') hint();
        if (request == 'a') apply();
        if (request == 'n') name();
    }
}
