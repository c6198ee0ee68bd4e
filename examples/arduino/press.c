/* Plays firmware on a simulated Arduino Uno, and prints what it sends to the serial port.
 *
 *     press FIRMWARE PIN...
 *
 * Each PIN, from 2 to 8, is pressed and released in turn, with the chatter of a real button. */
#include <stdio.h>
#include <stdlib.h>

#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_elf.h>

#define CYCLES_PER_MS 16000u

static void print_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq, (void)unused;
    if (byte != '\r') putchar((int)byte);
}

static void stay_quiet(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)level, (void)format, (void)arguments;
}

static void wait_ms(avr_t *avr, avr_cycle_count_t milliseconds) {
    const avr_cycle_count_t end = avr->cycle + milliseconds * CYCLES_PER_MS;
    while (avr->cycle < end)
        if (avr_run(avr) != cpu_Running) exit(1);
}

/* Chatters between the two levels, and then holds `level`. */
static void settle(avr_t *avr, int pin, uint32_t level) {
    const uint32_t port = pin < 8 ? AVR_IOCTL_IOPORT_GETIRQ('D') : AVR_IOCTL_IOPORT_GETIRQ('B');
    for (uint32_t bounce = 0; bounce < 5; bounce++) {
        avr_raise_irq(avr_io_getirq(avr, port, pin % 8), level ^ bounce % 2);
        wait_ms(avr, 2);
    }
    wait_ms(avr, 150);
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    uint32_t no_flags = 0;
    avr_global_logger_set(stay_quiet);
    avr_t *const avr = avr_make_mcu_by_name("atmega328p");
    if (argc < 2 || avr_init(avr) || elf_read_firmware(argv[1], &firmware)) return 1;
    firmware.frequency = CYCLES_PER_MS * 1000;
    avr_load_firmware(avr, &firmware);
    /* By default simavr echoes the serial port itself, and sleeps while firmware polls it. */
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), print_byte, NULL);

    wait_ms(avr, 100);
    for (int i = 2; i < argc; i++) {
        settle(avr, atoi(argv[i]), 0);
        settle(avr, atoi(argv[i]), 1);
    }
    return 0;
}
