# tree-sitter and its grammars, from their makers' npm packages: pinned, then patched.
set(STILE_TARBALLS "$ENV{STILE_TARBALLS}" CACHE PATH "Folder with the npm tarballs, to build offline")
find_program(PATCH patch REQUIRED)

# Leaves the patched package in ./<name>/package.
function(npm_package name version sha256)
  set(tarball_name "${name}-${version}.tgz")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/patches/${name}/*.patch")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})

  set(recipe "${sha256}")
  foreach(patch IN LISTS patches)
    file(SHA256 "${patch}" patch_hash)
    string(APPEND recipe "${patch_hash}")
  endforeach()
  string(SHA256 recipe "${recipe}")
  if(EXISTS "${folder}/${recipe}")
    return()
  endif()

  if(STILE_TARBALLS)
    set(tarball "${STILE_TARBALLS}/${tarball_name}")
  else()
    set(tarball "${CMAKE_CURRENT_BINARY_DIR}/${tarball_name}")
    # npm itself, so that the user's registry, credentials, proxy and cache all apply.
    execute_process(COMMAND npm pack --ignore-scripts --loglevel=error "${name}@${version}"
      WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_QUIET RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "npm could not fetch ${name}@${version} (${failed}). Install npm, or set "
        "STILE_TARBALLS as grammars/README.md describes.")
    endif()
  endif()
  file(SHA256 "${tarball}" actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${tarball} has SHA-256 ${actual}, not ${sha256}")
  endif()

  file(REMOVE_RECURSE "${folder}")
  file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}"
    PATTERNS "*.c" "*.h" "*LICENSE*")
  foreach(patch IN LISTS patches)
    execute_process(COMMAND "${PATCH}" -s -p1 -i "${patch}"
      WORKING_DIRECTORY "${folder}/package" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(TOUCH "${folder}/${recipe}")
endfunction()

npm_package(tree-sitter 0.25.1 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3)
npm_package(tree-sitter-bash 0.25.1 d4b2819508ea97cb8953fff7e304a610d443007bd395c8f03a15de9a8ae4a6f9)
npm_package(tree-sitter-python 0.25.0 63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)
npm_package(tree-sitter-powershell 0.26.4 92f0ce6497f1456248eb1a2d74c567cdfb1328cccd573c1a48d1b7c4e76b53e3)
npm_package(tree-sitter-javascript 0.25.0 6214ce23d03aba525ba8edd6ca7caf365c969f2c2dbfc353e376ca54507ffb92)
npm_package(tree-sitter-typescript 0.23.2 0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1)

set(runtime "${CMAKE_CURRENT_BINARY_DIR}/tree-sitter/package/vendor/tree-sitter/lib")
set(bash "${CMAKE_CURRENT_BINARY_DIR}/tree-sitter-bash/package/src")
set(python "${CMAKE_CURRENT_BINARY_DIR}/tree-sitter-python/package/src")

add_library(stile_grammars OBJECT "${runtime}/src/lib.c"
  "${bash}/parser.c" "${bash}/scanner.c" "${python}/parser.c" "${python}/scanner.c")
foreach(grammar powershell/package javascript/package typescript/package/typescript typescript/package/tsx)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/tree-sitter-${grammar}/src")
  target_sources(stile_grammars PRIVATE "${folder}/parser.c" "${folder}/scanner.c")
  set_source_files_properties("${folder}/scanner.c" PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endforeach()
target_include_directories(stile_grammars SYSTEM PUBLIC "${runtime}/include")
set_source_files_properties("${runtime}/src/lib.c" PROPERTIES INCLUDE_DIRECTORIES "${runtime}/src")
target_compile_definitions(stile_grammars PRIVATE
  _DEFAULT_SOURCE TREE_SITTER_REUSE_ALLOCATOR TREE_SITTER_HIDE_SYMBOLS
  TREE_SITTER_HIDDEN_SYMBOLS) # the runtime spells it both ways
target_compile_options(stile_grammars PRIVATE -w)

# A generated parser is tables and one vast switch, which takes minutes to instrument.
get_target_property(parsers stile_grammars SOURCES)
list(FILTER parsers INCLUDE REGEX "/parser\\.c$")
if(STILE_SANITIZE)
  set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
