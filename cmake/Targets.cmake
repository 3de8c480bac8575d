# The options of everything that the project compiles.
function(fastindex_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:
    -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
    -ffunction-sections -fdata-sections>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/plugin)
  target_compile_definitions(${target} PRIVATE
    FASTINDEX_VERSION="${PROJECT_VERSION}")
  # Without these, all of LLVM and its libz3 would come along.
  target_link_options(${target} PRIVATE
    LINKER:--gc-sections,--as-needed)
  # Our LLVM must not meet the debugger's. In a program this flag would hide a
  # sanitizer's malloc from libstdc++.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL MODULE_LIBRARY)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
  if(type MATCHES "EXECUTABLE|MODULE_LIBRARY")
    target_link_libraries(${target} PRIVATE fastindex_old_systems)
  endif()
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
endfunction()

add_library(fastindex_old_systems OBJECT ${PROJECT_SOURCE_DIR}/plugin/support/OldSystems.cpp)
fastindex_options(fastindex_old_systems)

# Half of a file's build time goes into these headers, and those that follow `group`. The targets
# of a group have the same flags, and share them precompiled.
function(fastindex_precompile target group)
  get_property(first GLOBAL PROPERTY FASTINDEX_PRECOMPILED_${group})
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  elseif(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    set_property(GLOBAL PROPERTY FASTINDEX_PRECOMPILED_${group} ${target})
    target_precompile_headers(${target} PRIVATE
      <llvm/ADT/DenseMap.h> <llvm/ADT/StringExtras.h> <llvm/BinaryFormat/Dwarf.h>
      <llvm/Object/ObjectFile.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
      <llvm/Support/Path.h> <condition_variable> <map> <thread> <variant> ${ARGN})
  endif()
endfunction()

# One library for each folder of plugin/, so a wrong dependency fails to link.
function(fastindex_library name)
  add_library(fastindex_${name} STATIC ${ARGN})
  add_library(fastindex::${name} ALIAS fastindex_${name})
  set_target_properties(fastindex_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY FASTINDEX_LIBRARIES fastindex_${name})
  fastindex_options(fastindex_${name})
  fastindex_precompile(fastindex_${name} libraries)
  target_include_directories(fastindex_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:include>)
  if(CMAKE_CROSSCOMPILING) # The sysroot is no place that an installed target may name.
    target_include_directories(fastindex_${name} SYSTEM PUBLIC
      $<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>)
  else()
    target_include_directories(fastindex_${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  endif()
endfunction()
