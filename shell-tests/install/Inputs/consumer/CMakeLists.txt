cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FASTINDEX_URL)
  include(FetchContent)
  FetchContent_Declare(fastindex GIT_REPOSITORY ${FASTINDEX_URL} GIT_TAG ${FASTINDEX_TAG})
  FetchContent_MakeAvailable(fastindex)
else()
  find_package(fastindex 0.1 REQUIRED)
endif()

add_executable(find-type main.cpp)
target_link_libraries(find-type PRIVATE fastindex::index)
