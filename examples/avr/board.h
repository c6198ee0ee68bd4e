/* Input and output on any AVR, through a spare register that simulate.c joins to stdin and stdout.
 * The run ends when the input does. */
#include <avr/io.h>

static inline uint8_t read_byte(void) { return GPIOR0; }
static inline void write_byte(uint8_t byte) { GPIOR0 = byte; }
