# Builds in the scripts that a live session runs inside its sandbox.
file(GLOB live_scripts LIST_DIRECTORIES false CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/live/scripts/*")

set(rows "")
foreach(script IN LISTS live_scripts)
  get_filename_component(name "${script}" NAME)
  string(REPLACE "keeper.sh" "keeper" name "${name}")
  stile_read(text "${script}")
  stile_embed(text "${text}")
  string(APPEND rows "    {\"/stile/${name}\", ${text}},\n")
endforeach()

set(repl_files "${CMAKE_CURRENT_BINARY_DIR}/repl_files.c")
file(CONFIGURE OUTPUT "${repl_files}" @ONLY CONTENT [[#include "live/repl.h"
const SandboxFile repl_files[] = {
@rows@};
const size_t repl_file_count = COUNT_OF(repl_files);
]])
target_sources(stile_live PRIVATE "${repl_files}")
