# The libraries that stile needs, as archives, from what fetch-sources has unpacked in SOURCES.
# Their own build files would probe the cross-compiler for minutes, to learn what is set here.
cmake_minimum_required(VERSION 3.22)
project(stile_libraries LANGUAGES C)

set(headers "${CMAKE_INSTALL_PREFIX}/include")
include_directories("${headers}")
add_compile_options(-w)

# library(NAME FOLDER GLOB...): its configuration headers go into ./NAME.
function(library name folder)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${folder}/")
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX
    "/(main|yajl_version|pcre2_(dftables|fuzzsupport|jit_m.*|jit_test|printint|ucptables))\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}" "${SOURCES}/${folder}")
  install(TARGETS ${name} ARCHIVE DESTINATION lib)
endfunction()

function(publish)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/")
  file(COPY ${ARGN} DESTINATION "${headers}")
endfunction()

library(yaml libyaml/src *.c)
publish(libyaml/include/yaml.h)
target_compile_definitions(yaml PRIVATE
  YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

library(pcre2-8 pcre2/src pcre2_*.c)
configure_file("${SOURCES}/pcre2/src/pcre2.h.generic" "${headers}/pcre2.h" COPYONLY)
configure_file("${SOURCES}/pcre2/src/config.h.generic" pcre2-8/config.h COPYONLY)
configure_file("${SOURCES}/pcre2/src/pcre2_chartables.c.dist" chartables.c COPYONLY)
target_sources(pcre2-8 PRIVATE chartables.c)
target_compile_definitions(pcre2-8 PRIVATE
  HAVE_CONFIG_H HAVE_MEMMOVE SUPPORT_UNICODE PCRE2_STATIC PCRE2_CODE_UNIT_WIDTH=8)

library(yajl yajl/src *.c)
file(COPY "${SOURCES}/yajl/src/api/" DESTINATION "${headers}/yajl" FILES_MATCHING PATTERN "*.h")

# Without its header of aliases, which Mach-O lacks, libmd defines plain functions.
library(md libmd/src sha1.c sha2.c sha256hl.c)
publish(libmd/include/sha1.h libmd/include/sha2.h)
file(CONFIGURE OUTPUT md/config.h CONTENT "#define LIBMD_LOCAL_LINK_H\n#define HAVE_UNISTD_H\n")

library(cmark cmark/src *.c)
publish(cmark/src/cmark.h)
set(HAVE_STDBOOL_H ON)
set(PROJECT_VERSION_MAJOR 0)
set(PROJECT_VERSION_MINOR 30)
set(PROJECT_VERSION_PATCH 2)
configure_file("${SOURCES}/cmark/src/config.h.in" cmark/config.h)
configure_file("${SOURCES}/cmark/src/cmark_version.h.in" "${headers}/cmark_version.h")
file(CONFIGURE OUTPUT "${headers}/cmark_export.h" CONTENT "#define CMARK_EXPORT\n")

library(utf8proc utf8proc utf8proc.c)
publish(utf8proc/utf8proc.h)

library(z zlib adler32.c crc32.c inf*.c zutil.c uncompr.c)
publish(zlib/zlib.h zlib/zconf.h)
# Or it takes today's macOS for the classic one, which had no fdopen.
target_compile_definitions(z PRIVATE fdopen=fdopen)

library(zstd libzstd/lib common/*.c decompress/*.c)
publish(libzstd/lib/zstd.h libzstd/lib/zstd_errors.h)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
