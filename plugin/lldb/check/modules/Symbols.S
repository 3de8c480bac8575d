// The program whose symbols the self-check has both LLDB and us read. It has
// one of each kind that is treated differently, and is never run.

.macro function name, size=4
  .type "\name", %function
"\name":
  .zero 4
  .size "\name", \size
.endm

.macro object name
  .type "\name", %object
"\name":
  .zero 4
  .size "\name", 4
.endm

  .file "probe.cpp"
  .text
  .cfi_startproc
  function _ZN5Probe6methodEv
  .cfi_endproc
  function _ZN5ProbeC2Ev
  function _ZN5probe8functionEv, 0
  function _Z5probev
  function _ZThn8_N5Probe6methodEv
  function _ZZ5probevEN5Local6methodEv
  function _ZN5Probe4dataE
  function _Zprobe
  function ___Z5probev_block_invoke
  function _RNvC5probe4rust
  function _D5probe1dFZv
  function _Dprobe
  function $sprobe
  function _$eprobe
  function _TtCprobe
  function probe@VERSION
  function _Z9versionedv@VERSION

  .weak probe_weak
  .globl probe_global
.Lprobe:
probe_local:
probe_weak:
probe_global:
  .long 0

  // An FDE without a symbol, and then an entry point without either.
  .cfi_startproc
  .long 0
  .cfi_endproc
  function probe_before_entry
  .long 0

  .data
  object _ZTV5Probe
  object _ZN5probe6objectE
probe_label:
  .long 0
  .set probe_absolute, 42

  .section .tbss, "awT", %nobits
  .type probe_thread, %tls_object
probe_thread:
  .zero 4
