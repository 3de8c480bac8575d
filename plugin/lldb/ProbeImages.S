// Embeds the two assembled forms of Probe.S, each as a {begin, end} pair.

.macro image name, file
  .section .rodata
1:
  .incbin "\file"
2:
  .section .data.rel.ro, "aw"
  .balign 8
  .globl \name
  .hidden \name
\name:
  .quad 1b, 2b
.endm

  image FastindexPlainProbe, plain-probe.o
  image FastindexNamesProbe, names-probe.o

  .section .note.GNU-stack, "", %progbits
