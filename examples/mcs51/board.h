/* Input and output on an 8051 under ucsim, whose `-I if=xram[0xffff]` takes commands at that address.
 * The run ends when the input does. */
#include <stdint.h>

enum { HAS_INPUT = 'f', READ = 'r', WRITE = 'w', STOP = 's' };

static volatile __xdata __at(0xffff) uint8_t simulator;

static uint8_t read_byte(void) {
    simulator = HAS_INPUT;
    if (!simulator) simulator = STOP;
    simulator = READ;
    return simulator;
}

static void write_byte(uint8_t byte) {
    simulator = WRITE;
    simulator = byte;
}
