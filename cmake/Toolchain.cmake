# Compiler settings. `stile_options` carries what applies to our code but not to tree-sitter's.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# -O3 doubles the code, and a process that lives for a millisecond pays for each page of it.
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")

if(APPLE)
  set(STILE_DROP_UNUSED LINKER:-dead_strip)
else()
  set(STILE_DROP_UNUSED LINKER:--gc-sections)
endif()

add_library(stile_options INTERFACE)
target_include_directories(stile_options INTERFACE
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
# Unoptimised, GCC takes every compound literal after a setjmp for a variable that may be clobbered.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE MATCHES "^(None|Debug)$")
  target_compile_options(stile_options INTERFACE -Wno-clobbered)
endif()
target_compile_definitions(stile_options INTERFACE _GNU_SOURCE STILE_VERSION="${PROJECT_VERSION}")
target_compile_options(stile_options INTERFACE
  -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
  -Wno-missing-field-initializers -fstack-protector-strong $<$<BOOL:${STILE_WERROR}>:-Werror>)

if(STILE_SANITIZE)
  add_compile_options(-fsanitize=${STILE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${STILE_SANITIZE})
  target_compile_definitions(stile_options INTERFACE STILE_SEPARATE_ALLOCATIONS)
endif()
if(STILE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
