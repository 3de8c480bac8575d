# The installed tree has the shape of the build tree, and holds no path of its
# own: the tool finds the loader, and the loader its cores, by relative paths.
include(CMakePackageConfigHelpers)

install(TARGETS fastindex RUNTIME DESTINATION bin)
if(TARGET fastindex_loader)
  get_property(cores GLOBAL PROPERTY FASTINDEX_CORES)
  install(TARGETS fastindex_loader LIBRARY DESTINATION lib)
  install(TARGETS ${cores} LIBRARY DESTINATION lib/fastindex)
  get_property(probes GLOBAL PROPERTY FASTINDEX_PROBES)
  install(FILES ${probes} DESTINATION lib/fastindex)
endif()
install(FILES README.md CHANGELOG.md DESTINATION share/doc/fastindex OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/fastindex)

get_property(libraries GLOBAL PROPERTY FASTINDEX_LIBRARIES)
install(TARGETS ${libraries} EXPORT fastindex ARCHIVE DESTINATION lib)
install(DIRECTORY include/fastindex DESTINATION include)
install(EXPORT fastindex NAMESPACE fastindex:: FILE fastindexTargets.cmake
  DESTINATION lib/cmake/fastindex)
write_basic_package_version_file(fastindexConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/fastindexConfig.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/fastindexConfigVersion.cmake
  DESTINATION lib/cmake/fastindex)

include(cmake/Notices.cmake)
if(FASTINDEX_LACKS_NOTICES)
  message(STATUS "No packages can be made: no notice was found for ${FASTINDEX_LACKS_NOTICES}")
  return()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME fastindex-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The fastindex developers" CACHE STRING
  "The maintainer of the Debian package")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A plugin that replaces LLDB's manual DWARF index, the fastindex command,
and their C++ library. Run 'fastindex doctor' to set it up.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lldb-22 | lldb, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libdebuginfod1, llvm-22-dev, libdeflate-dev, liblzma-dev, libzstd-dev, pkg-config")
include(CPack)
