# The modules that the self-check opens. They lie beside the cores.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fastindex)
set(assembler ${CMAKE_C_COMPILER})
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND assembler --target=${CMAKE_C_COMPILER_TARGET})
endif()
separate_arguments(linker_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")

# Makes probe-${form}.elf. The other arguments are the compiler's.
function(fastindex_probe form source)
  set(probe ${folder}/probe-${form}.elf)
  add_custom_command(OUTPUT ${probe} DEPENDS ${source}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${assembler} -DFORM_${form} ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${probe})
  set_property(GLOBAL APPEND PROPERTY FASTINDEX_PROBES ${probe})
endfunction()

fastindex_probe(plain Plain.S -c)
fastindex_probe(names Plain.S -c)
fastindex_probe(split Split.S -c)
fastindex_probe(dwo Split.S -c)
fastindex_probe(templates Templates.S -c)
fastindex_probe(symbols Symbols.S -nostdlib -static -Wa,-L ${linker_flags}
  -Wl,--discard-none,--build-id=none,-Ttext=0x1000000,-e,0x1000051)

get_property(probes GLOBAL PROPERTY FASTINDEX_PROBES)
add_custom_target(fastindex_probes DEPENDS ${probes})
