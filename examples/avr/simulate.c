/* Runs AVR firmware under simavr, with board.h's register joined to stdin and stdout.
 *
 *     simulate CHIP FIRMWARE [FUNCTION_ADDRESS]
 *
 * Given a function's address in hexadecimal, it ends by printing to stderr the mean cycles of a
 * call and the most bytes of stack that one took. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sim_avr.h>
#include <sim_elf.h>

/* So many cycles without input or output mean that the firmware hangs. */
#define PATIENCE 200000000

static int input_ended;
static avr_cycle_count_t last_transfer;

static uint8_t on_read(avr_t *avr, avr_io_addr_t address, void *unused) {
    const int byte = getchar();
    (void)address, (void)unused;
    last_transfer = avr->cycle;
    input_ended = byte == EOF;
    return (uint8_t)byte;
}

static void on_write(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *unused) {
    (void)address, (void)unused;
    last_transfer = avr->cycle;
    putchar(byte);
}

/* simavr's own logger writes to stdout. */
static void log_errors(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr;
    if (level <= LOG_ERROR) vfprintf(stderr, format, arguments);
}

static int fail(const char *message) {
    fprintf(stderr, "simulate: %s\n", message);
    return 1;
}

static struct {
    unsigned long long calls, cycles;
    int most_stack;
} cost;

/* Adds to `cost` what the function at `address` takes. Call it before each instruction. */
static void watch(const avr_t *avr, avr_flashaddr_t address) {
    static int inside, stack_at_entry, pointer;
    static avr_cycle_count_t cycle_at_entry;
    /* Code moves the stack pointer's high byte first, so it is whole only once the low one moves. */
    if (avr->data[R_SPL] != pointer % 256) pointer = avr->data[R_SPH] * 256 + avr->data[R_SPL];
    if (!inside && avr->pc == address) {
        inside = 1;
        stack_at_entry = pointer;
        cycle_at_entry = avr->cycle;
    } else if (inside && pointer > stack_at_entry) {
        inside = 0;
        cost.calls++;
        cost.cycles += avr->cycle - cycle_at_entry;
    }
    if (inside) {
        const int stack = stack_at_entry - pointer + avr->address_size;
        if (stack > cost.most_stack) cost.most_stack = stack;
    }
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    if (argc != 3 && argc != 4) return fail("usage: simulate CHIP FIRMWARE [FUNCTION_ADDRESS]");
    const int watching = argc == 4;
    const avr_flashaddr_t function = watching ? (avr_flashaddr_t)strtoul(argv[3], NULL, 16) : 0;
    const avr_io_addr_t gpior0 = strcmp(argv[1], "attiny85") == 0 ? 0x31 : 0x3e;

    avr_global_logger_set(log_errors);
    avr_t *const avr = avr_make_mcu_by_name(argv[1]);
    if (!avr || avr_init(avr) || elf_read_firmware(argv[2], &firmware)) return fail("cannot load");
    avr_load_firmware(avr, &firmware);
    avr_register_io_read(avr, gpior0, on_read, NULL);
    avr_register_io_write(avr, gpior0, on_write, NULL);

    while (!input_ended) {
        if (watching) watch(avr, function);
        if (avr_run(avr) != cpu_Running) return fail("the firmware stopped");
        if (avr->cycle - last_transfer > PATIENCE) return fail("the firmware hangs");
    }
    if (!watching) return 0;
    if (!cost.calls) return fail("the function was never called");
    fprintf(stderr, "%llu %d\n", cost.cycles / cost.calls, cost.most_stack);
    return 0;
}
