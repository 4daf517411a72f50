file(GLOB support CONFIGURE_DEPENDS support/*.c)
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)

if(NOT STILE_FUZZ)
  # Compiled with the tests, so that the linters see them and a changed interface shows at once.
  add_library(fuzz_sources OBJECT ${support} ${targets})
  target_include_directories(fuzz_sources PRIVATE .)
  target_link_libraries(fuzz_sources PRIVATE stile_options)
  return()
endif()

# The fuzzers link against a sealed archive that can run nothing, reach nobody and open no file.
set(left_out cli compile runner sandbox api)
file(STRINGS "${PROJECT_SOURCE_DIR}/src/layers.txt" layer_lines REGEX "^[a-z]")
string(REPLACE " " ";" folders "${layer_lines}")
list(REMOVE_ITEM folders ${left_out})

# Of the sandbox, only the half of the proxy that reads requests.
add_library(fuzz_unsealed STATIC ../src/sandbox/net/address.c ../src/sandbox/net/body.c
  ../src/sandbox/net/dns.c ../src/sandbox/net/http.c ${support})
target_link_libraries(fuzz_unsealed PUBLIC stile_options)
foreach(part IN LISTS folders ITEMS grammars tables)
  if(TARGET stile_${part})
    target_sources(fuzz_unsealed PRIVATE $<TARGET_OBJECTS:stile_${part}>)
  endif()
endforeach()

# Tracing tree-sitter's comparisons takes much time and finds nothing.
target_compile_options(stile_grammars PRIVATE -fno-sanitize-coverage=trace-cmp)

set(sealed "${CMAKE_CURRENT_BINARY_DIR}/libfuzz_sealed.a")
add_custom_command(OUTPUT "${sealed}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/seal" archive $<TARGET_FILE:fuzz_unsealed> "${sealed}"
  DEPENDS fuzz_unsealed seal harmless-symbols.txt
  VERBATIM)
add_custom_target(fuzz_sealed DEPENDS "${sealed}")

foreach(source IN LISTS targets)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(fuzz_${name} "${source}")
  add_dependencies(fuzz_${name} fuzz_sealed)
  target_include_directories(fuzz_${name} PRIVATE .)
  target_link_libraries(fuzz_${name} PRIVATE stile_options "${sealed}" stile_shared_libs)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
  add_custom_command(TARGET fuzz_${name} POST_BUILD
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/seal" check $<TARGET_FILE:fuzz_${name}>
      $<TARGET_OBJECTS:fuzz_${name}>
    VERBATIM)
endforeach()
