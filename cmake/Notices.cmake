# Installs the notice of each library that is compiled into our files, from its Debian package,
# with the licence texts that it refers to. Lists the others in FASTINDEX_LACKS_NOTICES.
set(notices share/doc/fastindex/notices)

function(fastindex_notice name package)
  set(notice ${CMAKE_SYSROOT}/usr/share/doc/${package}/copyright)
  if(NOT EXISTS ${notice})
    set(FASTINDEX_LACKS_NOTICES ${FASTINDEX_LACKS_NOTICES} ${package} PARENT_SCOPE)
    return()
  endif()
  file(REAL_PATH ${notice} notice)
  install(FILES ${notice} DESTINATION ${notices} RENAME ${name})
  foreach(licence ${ARGN})
    install(FILES /usr/share/common-licenses/${licence} DESTINATION ${notices}/licences)
  endforeach()
endfunction()

fastindex_notice(llvm llvm-${LLVM_VERSION_MAJOR}-dev Apache-2.0)
# Debian's notice leaves out that of LLVM's UTF conversion, which stands only in this header.
install(FILES ${LLVM_MAIN_INCLUDE_DIR}/llvm/Support/ConvertUTF.h DESTINATION ${notices}
  RENAME unicode)
fastindex_notice(libdeflate libdeflate-dev)
fastindex_notice(xxhash libxxhash-dev)
fastindex_notice(libiberty libiberty-dev LGPL-2.1)
get_property(cores GLOBAL PROPERTY FASTINDEX_CORES)
if(cores)
  fastindex_notice(lldb liblldb-${LLVM_VERSION_MAJOR}-dev)
endif()
if(cores MATCHES libcxx)
  fastindex_notice(libc++ libc++-${LLVM_VERSION_MAJOR}-dev)
endif()
