# libstile as its users link it: through stile.h alone.
function(library_test name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE stile_options "${CMOCKA}" ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

library_test(library_test library_test.c stile_shared)
library_test(library_threads_test threads_test.c stile_shared Threads::Threads)
library_test(library_stack_test stack_test.c stile_shared Threads::Threads)
library_test(library_locale_test locale_test.c stile_shared)

# The linker routes the archive's allocations, and its dependencies', through the test.
library_test(library_memory_test memory_test.c "${PROJECT_BINARY_DIR}/lib/libstile.a"
  $<IF:$<BOOL:${STILE_MISSING_ARCHIVES}>,stile_shared_libs,stile_static_libs>)
add_dependencies(library_memory_test stile_static)
target_link_options(library_memory_test PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup")
