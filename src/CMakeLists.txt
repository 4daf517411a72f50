# One object library for each folder. A folder includes only folders on earlier lines of
# layers.txt, which tools/check-includes enforces.
file(STRINGS layers.txt layer_lines REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)
string(REPLACE " " ";" folders "${layer_lines}")

# Without the sandbox, each unsandboxed.c stands in for what needs Linux.
if(STILE_SANDBOX)
  set(left_out "/unsandboxed\\.c$")
else()
  set(left_out "^(seccomp|sandbox|runner|live|cli/sandbox|mcp/run|api/run|api/sandbox)(/|\\.c$)")
endif()

add_library(stile_core STATIC $<TARGET_OBJECTS:stile_grammars>)
target_link_libraries(stile_core PUBLIC stile_options)

foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.c")
  list(FILTER sources EXCLUDE REGEX "${left_out}")
  if(NOT sources)
    continue()
  endif()
  add_library(stile_${folder} OBJECT ${sources})
  target_link_libraries(stile_${folder} PUBLIC stile_options)
  if(NOT folder MATCHES "^(cli|compile|seccomp)$")
    target_sources(stile_core PRIVATE $<TARGET_OBJECTS:stile_${folder}>)
  endif()
endforeach()

if(TARGET stile_syntax)
  target_link_libraries(stile_syntax PRIVATE stile_grammars)
endif()

include("${PROJECT_SOURCE_DIR}/cmake/Rules.cmake")
include("${PROJECT_SOURCE_DIR}/cmake/Assets.cmake")
if(STILE_SANDBOX)
  include("${PROJECT_SOURCE_DIR}/cmake/Seccomp.cmake")
  include("${PROJECT_SOURCE_DIR}/cmake/Live.cmake")
endif()
include("${PROJECT_SOURCE_DIR}/cmake/Library.cmake")

if(TARGET stile_cli)
  add_executable(stile $<TARGET_OBJECTS:stile_cli>)
  set_target_properties(stile PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_options(stile PRIVATE ${STILE_DROP_UNUSED})
  if(STILE_SANITIZE OR STILE_MISSING_ARCHIVES OR NOT STILE_STATIC)
    target_link_libraries(stile PRIVATE stile_core stile_shared_libs)
  else()
    target_link_libraries(stile PRIVATE stile_core stile_static_libs $<$<NOT:$<BOOL:${APPLE}>>:-static>)
  endif()
endif()

include("${PROJECT_SOURCE_DIR}/cmake/Install.cmake")
