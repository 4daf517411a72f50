# Builds in the scripts that a live session runs inside its sandbox.
file(GLOB live_scripts LIST_DIRECTORIES false CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/live/scripts/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${live_scripts})

set(arrays "")
set(rows "")
foreach(script IN LISTS live_scripts)
  get_filename_component(name "${script}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" array)
  string(REPLACE "keeper.sh" "keeper" name "${name}")
  file(READ "${script}" bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND rows "    {\"/stile/${name}\", {(const char *)${array}, sizeof ${array}}},\n")
endforeach()

set(repl_files "${CMAKE_CURRENT_BINARY_DIR}/repl_files.c")
file(CONFIGURE OUTPUT "${repl_files}" @ONLY CONTENT [[#include "live/repl.h"
@arrays@
const SandboxFile repl_files[] = {
@rows@};
const size_t repl_file_count = COUNT_OF(repl_files);
]])
target_sources(stile_live PRIVATE "${repl_files}")
