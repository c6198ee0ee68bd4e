/* Input and output on the ESP8266's processor under QEMU; start.c joins them to stdin and stdout.
 * The run ends when the input does. */
#include <stdint.h>

uint8_t read_byte(void);
void write_byte(uint8_t byte);
