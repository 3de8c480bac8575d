// The split module that the self-check opens: an empty unit, then a skeleton.
// FORM_dwo is the skeleton's split unit, with one global variable.

.macro header end, type
  .long \end - . - 4
  .short 5 // version
  .byte \type, 8 // address size
  .long 0 // abbreviations
.endm
#define DWO_ID .quad 0xd30

#ifdef FORM_dwo
  .section .debug_abbrev.dwo, "e", %progbits
  .byte 1, 0x11, 1, 0x13, 0x0b, 0, 0 // compile_unit, language
  .byte 2, 0x34, 0, 0x03, 0x08, 0x1c, 0x0b, 0, 0 // variable, name, const_value
  .byte 0

  .section .debug_info.dwo, "e", %progbits
  header .Lend, 5 // split_compile
  DWO_ID
  .byte 1, 0x04 // C++
  .byte 2
  .asciz "probe_global"
  .byte 1
  .byte 0
.Lend:
#else
  .text
  .zero 16

  .section .debug_abbrev, "", %progbits
  .byte 1, 0x11, 0, 0x13, 0x0b, 0, 0 // compile_unit, language
  .byte 2, 0x4a, 0, 0x76, 0x08, 0x1b, 0x08, 0, 0 // skeleton_unit, dwo_name, comp_dir
  .byte 0

  .section .debug_info, "", %progbits
  header .Lskeleton, 1 // compile
  .byte 1, 0x04 // C++
.Lskeleton:
  header .Lend, 4 // skeleton
  DWO_ID
  .byte 2
  .asciz "probe-dwo.elf"
  .asciz "." // LLDB looks beside the module
.Lend:
#endif
