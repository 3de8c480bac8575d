// The module in which the self-check learns whether LLDB drops a specialization
// whose arguments it has seen before. TypeProbes.cpp has the offsets.

  .text
  .zero 16

  .section .debug_abbrev, "", %progbits
  .byte 1, 0x11, 1, 0x13, 0x0b, 0, 0 // compile_unit, language
  .byte 2, 0x13, 1, 0x03, 0x08, 0x0b, 0x0b, 0, 0 // structure_type, name, byte_size
  .byte 3, 0x2f, 0, 0x03, 0x08, 0, 0 // template_type_parameter, name
  .byte 0

  .section .debug_info, "", %progbits
  .long .Lend - . - 4
  .short 4 // version
  .long 0 // abbreviations
  .byte 8 // address size
  .byte 1, 0x04 // C++
.irp unnamed, 1, 2, 3
  .byte 2
  .asciz "probe<void, \unnamed>"
  .byte 1
  .byte 3
  .asciz "T"
  .byte 0
.endr
  .byte 0
.Lend:
