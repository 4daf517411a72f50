# Turns rules/ into constant tables, so that a preset costs nothing at start-up.

# An archive, so that the generator takes in nothing that needs the tables it is about to write.
add_library(stile_loader STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:stile_base> $<TARGET_OBJECTS:stile_os>
  $<TARGET_OBJECTS:stile_value> $<TARGET_OBJECTS:stile_effect> $<TARGET_OBJECTS:stile_policy>)
set(STILE_RULE_COMPILER "" CACHE FILEPATH "When cross-compiling: a stile-compile that runs on this machine")
if(STILE_RULE_COMPILER)
  set(rule_compiler "${STILE_RULE_COMPILER}")
else()
  set(rule_compiler stile-compile)
  add_executable(stile-compile $<TARGET_OBJECTS:stile_compile>)
  target_link_libraries(stile-compile PRIVATE stile_loader stile_shared_libs)
endif()

# Among rules that match an effect equally, the first is reported. So the dangers are listed from
# the most specific, and any other file follows them.
file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/rules/*.yaml")
set(reading_files ${rule_files})
list(FILTER reading_files INCLUDE REGEX "^rules/reading/")
list(FILTER rule_files EXCLUDE REGEX "^rules/reading/")
set(dangers self secrets persistence network files code)
set(presets sandboxed default strict)
list(TRANSFORM dangers REPLACE ".+" "rules/dangers/\\0.yaml")
list(TRANSFORM presets REPLACE ".+" "rules/presets/\\0.yaml")
list(PREPEND rule_files ${presets} rules/lists.yaml ${dangers})
list(REMOVE_DUPLICATES rule_files)
list(TRANSFORM rule_files PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE rule_paths)

set(rule_tables "${CMAKE_CURRENT_BINARY_DIR}/rule_tables.c" "${CMAKE_CURRENT_BINARY_DIR}/rule_notes.c")
add_custom_command(
  OUTPUT ${rule_tables}
  COMMAND ${rule_compiler} ${rule_tables} ${rule_files}
  DEPENDS ${rule_compiler} ${rule_paths}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Compiling rules"
  VERBATIM)

list(TRANSFORM reading_files PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE reading_paths)
set(reading_tables "${CMAKE_CURRENT_BINARY_DIR}/reading_tables.c")
add_custom_command(
  OUTPUT "${reading_tables}"
  COMMAND ${rule_compiler} --reading "${reading_tables}" ${reading_files}
  DEPENDS ${rule_compiler} ${reading_paths}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Compiling the formats"
  VERBATIM)

add_library(stile_tables OBJECT ${rule_tables} "${reading_tables}")
target_link_libraries(stile_tables PUBLIC stile_options)
target_sources(stile_core PRIVATE $<TARGET_OBJECTS:stile_tables>)
