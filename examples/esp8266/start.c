/* Lets firmware for the ESP8266's processor run as a Linux program under qemu-xtensa. */
#include "board.h"

enum { SYS_READ = 12, SYS_WRITE = 13, SYS_EXIT = 118 };

static int system_call(int number, int first, uint8_t *byte) {
    register int a2 __asm__("a2") = number, a6 __asm__("a6") = first, a4 __asm__("a4") = 1;
    register uint8_t *a3 __asm__("a3") = byte;
    __asm__ volatile("syscall" : "+r"(a2) : "r"(a6), "r"(a3), "r"(a4) : "memory");
    return a2;
}

uint8_t read_byte(void) {
    uint8_t byte = 0;
    if (system_call(SYS_READ, 0, &byte) != 1) system_call(SYS_EXIT, 0, &byte);
    return byte;
}

void write_byte(uint8_t byte) { system_call(SYS_WRITE, 1, &byte); }

/* The chip divides with routines in its ROM, which QEMU does not have. */
uint32_t __udivsi3(uint32_t dividend, uint32_t divisor) {
    uint32_t quotient = 0;
    for (int shift = 31; shift >= 0; shift--) {
        if (dividend >> shift < divisor) continue;
        dividend -= divisor << shift;
        quotient |= UINT32_C(1) << shift;
    }
    return quotient;
}

uint32_t __umodsi3(uint32_t dividend, uint32_t divisor) {
    return dividend - __udivsi3(dividend, divisor) * divisor;
}
