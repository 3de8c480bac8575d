find_program(FASTINDEX_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set(FASTINDEX_TEST_LLDB ${LLVM_TOOLS_BINARY_DIR}/lldb CACHE FILEPATH
  "The lldb that the shell tests drive")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME shell-tests COMMAND ${FASTINDEX_LIT} -v ${CMAKE_CURRENT_BINARY_DIR})
