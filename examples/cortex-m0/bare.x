/* A vector table of two words, and then the program. Nothing sets up RAM, so it has no statics. */
INCLUDE memory.x
ENTRY(start)
SECTIONS
{
  .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) LONG(start | 1) *(.text .text.* .rodata .rodata.*) } > FLASH
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
