find_library(CMOCKA cmocka REQUIRED)

# Each unit/*_test.c is one cmocka program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
if(NOT STILE_SANDBOX)
  list(FILTER unit_tests EXCLUDE REGEX "/sandbox_test\\.c$")
endif()
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE stile_core stile_shared_libs "${CMOCKA}")
  target_link_options(${name} PRIVATE ${STILE_DROP_UNUSED})
  target_compile_definitions(${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_include_directories(query_test SYSTEM PRIVATE
  $<TARGET_PROPERTY:stile_grammars,INTERFACE_INCLUDE_DIRECTORIES>)

# Apple's linker cannot wrap a function.
if(NOT APPLE)
  # The command, with allocations that fail on demand. Archives let that reach into the libraries.
  add_executable(stile_failing faults/failing_malloc.c $<TARGET_OBJECTS:stile_cli>)
  target_link_libraries(stile_failing PRIVATE stile_core
    $<IF:$<BOOL:${STILE_MISSING_ARCHIVES}>,stile_shared_libs,stile_static_libs>)
  if(NOT STILE_SANITIZE AND NOT STILE_MISSING_ARCHIVES)
    target_link_options(stile_failing PRIVATE -static)
  endif()
  target_link_options(stile_failing PRIVATE -Wl,--gc-sections,--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()
if(STILE_SANDBOX)
  add_subdirectory(library)
endif()

add_executable(differential_patterns differential/patterns.c)
target_link_libraries(differential_patterns PRIVATE stile_core stile_shared_libs)
