// The module that the self-check opens: a row for each of LLDB's eight tables,
// and one for each index rule that differs between versions. FORM_names adds a
// .debug_names that covers only the first, empty unit. Split.S has the
// split form.

.macro abbrev code, tag, children, attributes:vararg
  .byte \code, \tag, \children, \attributes, 0, 0
.endm
#define NAME 0x03, 0x08
#define LOW_PC 0x11, 0x01
#define SIZE 0x12, 0x0b

  .text
  .zero 16

  .section .probe_compressed, "0x800", %progbits // SHF_COMPRESSED; never read
  .balign 8
  .quad 1, 1, 1 // zlib, size, alignment
  .byte 0x78, 0x9c, 0x63, 0, 0, 0, 1, 0, 1

  .section .debug_abbrev, "", %progbits
  abbrev 1, 0x11, 1, NAME, 0x13, 0x0b, LOW_PC, SIZE // compile_unit, language
  abbrev 2, 0x2e, 0, NAME, LOW_PC // subprogram
  abbrev 3, 0x34, 0, NAME, 0x1c, 0x0b // variable, const_value
  abbrev 4, 0x39, 1, NAME // namespace
  abbrev 5, 0x13, 1, NAME // structure_type
  abbrev 6, 0x0d, 0, NAME, 0x3c, 0x19, 0x1c, 0x0b // member, declaration, const_value
  abbrev 7, 0x2e, 0, 0x31, 0x13, NAME // subprogram, abstract_origin
  abbrev 8, 0x2e, 0, LOW_PC, SIZE // subprogram
  abbrev 10, 0x11, 1, NAME, 0x13, 0x0b, LOW_PC, SIZE, 0x10, 0x17 // compile_unit, stmt_list
  abbrev 9, 0x41, 1, 0x13, 0x0b // type_unit, language
  // Unused: an implicit_const, and more attributes than LLVM keeps inline.
  abbrev 11, 0x34, 0, 0x3a, 0x21, 0x7b, NAME, NAME, NAME, NAME, NAME, NAME, NAME, NAME
  .byte 0

.macro unit start, end, code_size, abbreviation=1
\start:
  .long \end - \start - 4
  .short 4 // version
  .long 0 // abbreviations
  .byte 8 // address size
  .byte \abbreviation
  .asciz "probe.mm"
  .byte 0x11 // Objective-C++
  .quad 0
  .byte \code_size
.endm

.macro function name
  .byte 2
  .asciz "\name"
  .quad 0
.endm

  .section .debug_info, "", %progbits
  unit .Lcovered, .Lunit, 0
  .byte 0

  unit .Lunit, .Lend, 4, 10
  .long 0 // the line table
.Lorigin:
  function "probe_function"
  function "-[ProbeClass probe_selector]"
  .byte 7
  .long .Lorigin - .Lunit
  .asciz "probe_override"
  .byte 3
  .asciz "probe_global"
  .byte 1
  .byte 4
  .asciz "probe_space"
  .byte 5
  .asciz "probe_type"
  function "probe_method"
  .byte 6
  .asciz "probe_member"
  .byte 1
  .byte 0, 0
  .byte 8 // the only function with code
  .quad 0
  .byte 4
  .byte 0
.Lend:

  // Two sequences out of order, with each flag, and two rows at one address.
  .section .debug_line, "", %progbits
  .long .Llines_end - .Llines
.Llines:
  .short 3 // version
  .long .Lprogram - .Lprologue
.Lprologue:
  .byte 1, 1, 0, 4, 13 // instruction size, is_stmt, line base and range, opcode base
  .byte 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0 // operand counts; no folders
  .asciz "probe.mm"
  .byte 0, 0, 0, 0
.Lprogram:
  .byte 2, 2, 7, 14, 6, 11, 5, 3, 19, 2, 1, 0, 1, 1
  .byte 1, 15, 10, 18, 2, 1, 0, 1, 1
.Llines_end:

  .section .debug_types, "", %progbits
.Ltypes:
  .long .Ltypes_end - .Ltypes - 4
  .short 4 // version
  .long 0 // abbreviations
  .byte 8 // address size
  .quad 0x7e57 // signature
  .long .Ltype - .Ltypes
  .byte 9, 0x04 // C++
.Ltype:
  .byte 5
  .asciz "probe_unit_type"
  .byte 0, 0
.Ltypes_end:

#ifdef FORM_names
  .section .debug_names, "", %progbits
  .long .Lnames_end - .Lnames
.Lnames:
  .short 5, 0 // version, padding
  .long 1, 0, 1 // compile units, local and foreign type units
  .long 0, 0, 1, 0 // buckets, names, abbreviation bytes, augmentation
  .long 0 // the covered unit
  .quad 0x5eed // the foreign type unit
  .byte 0, 0 // no abbreviations, no entries
.Lnames_end:
#endif
