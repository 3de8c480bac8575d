# Two units import one partial unit, `first` inside a namespace and `second` at its root.
# The partial unit imports another, which imports it back.

.section .debug_abbrev
.macro abbrev code, tag, children, attributes:vararg
  .byte \code, \tag, \children, \attributes, 0, 0
.endm
.set name, 0x03; .set low_pc, 0x11; .set high_pc, 0x12; .set import, 0x18
.set addr, 0x01; .set string, 0x08; .set data1, 0x0b; .set ref_addr, 0x10
.set unit, 1; .set partial, 2; .set space, 3; .set imported, 4
.set function, 5; .set call, 6; .set block, 7; .set variable, 8
abbrev unit, 0x11, 1, name, string
abbrev partial, 0x3c, 1, name, string
abbrev space, 0x39, 1, name, string
abbrev imported, 0x3d, 0, import, ref_addr
abbrev function, 0x2e, 1, name, string, low_pc, addr, high_pc, data1
abbrev call, 0x1d, 1, name, string, low_pc, addr, high_pc, data1
abbrev block, 0x0b, 1, name, string, low_pc, addr, high_pc, data1
abbrev variable, 0x34, 0, name, string
.byte 0

.section .debug_info
.macro die code, text, start, size
  .byte \code
  .asciz "\text"
  .ifnb \start
    .quad \start
    .byte \size
  .endif
.endm
.macro begin code, text
  .long 2f - 1f
1: .short 4
  .long 0
  .byte 8
.L\text: die \code, \text
.endm
.macro use text
  .byte imported
  .long .L\text
.endm
.macro close
  .byte 0
.endm
.macro finish
  close
2:
.endm

begin unit, first
  die space, outer
    use common
  close
  die function, own, 0x100, 0x40
    die block, before, 0x100, 0x08
    close
    die block, loop, 0x110, 0x20
      die call, inlined, 0x118, 0x10
        die block, body, 0x120, 0x04
          die variable, local
        close
      close
    close
  close
finish

begin unit, second
  use common
finish

begin partial, common
  die space, inner
    die function, shared, 0x200, 0x10
    close
    use leaf
  close
finish

begin partial, leaf
  die variable, deep
  use common
finish
