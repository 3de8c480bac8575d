find_program(FASTINDEX_LIT lit HINTS ${FASTINDEX_TEST_TOOLS} REQUIRED)
set(FASTINDEX_TEST_LLDB ${LLVM_TOOLS_BINARY_DIR}/lldb CACHE FILEPATH
  "The lldb that the shell tests drive")
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  foreach(program ${FASTINDEX_TEST_LLDB} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fastindex)
    cmake_path(GET program FILENAME name)
    set(script ${PROJECT_BINARY_DIR}/emulated/${name})
    file(WRITE ${script} "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n")
    file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
  set(FASTINDEX_TEST_LLDB ${PROJECT_BINARY_DIR}/emulated/lldb)
  # qemu has no ptrace, so these run no program under LLDB.
  set(selection --filter
    "arm64|files/architectures|cache/(released|warm)|plugin/verify|symbolize/(clang|markup)")
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME shell-tests COMMAND ${FASTINDEX_LIT} -v ${selection} ${CMAKE_CURRENT_BINARY_DIR})
