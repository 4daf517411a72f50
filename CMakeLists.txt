cmake_minimum_required(VERSION 3.22)
project(stile VERSION 0.2.0 DESCRIPTION "A gate for model-written code" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux is_linux)
option(STILE_WERROR "Treat warnings as errors" OFF)
option(STILE_STATIC "Link the command statically, which starts faster" ON)
option(STILE_SANDBOX "Build the sandbox, which needs Linux; without it stile only judges" ${is_linux})
option(STILE_TESTS "Build the tests" ON)
option(STILE_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
set(STILE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(grammars)
add_subdirectory(src)
add_subdirectory(bench)

if(STILE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(STILE_SANDBOX AND (STILE_FUZZ OR STILE_TESTS))
  add_subdirectory(fuzz)
endif()
