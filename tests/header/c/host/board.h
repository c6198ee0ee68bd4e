/* Input and output on the host. The run ends when the input does. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline uint8_t read_byte(void) {
    const int byte = getchar();
    if (byte == EOF) exit(0);
    return (uint8_t)byte;
}

static inline void write_byte(uint8_t byte) { putchar(byte); }
