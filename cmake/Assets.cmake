# Builds in the files of assets/, under the names that src/base/assets.h declares.

# Sets `result` to the initialiser of a Str that holds the files, one after another, and then a NUL.
function(stile_embed result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(bytes "")
  foreach(path IN LISTS ARGN)
    file(READ "${path}" more HEX)
    string(APPEND bytes "${more}")
  endforeach()
  string(LENGTH "${bytes}" digits)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  set(${result} "{(const char *)(const unsigned char[]){${bytes}0}, ${digits} / 2}" PARENT_SCOPE)
endfunction()

function(stile_asset name)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/assets/")
  stile_embed(text ${ARGN})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/asset_${name}.c")
  file(CONFIGURE OUTPUT "${source}" @ONLY
    CONTENT "#include \"base/assets.h\"\nconst Str asset_@name@ = @text@;\n")
  target_sources(stile_tables PRIVATE "${source}")
endfunction()

if(STILE_SANDBOX)
  stile_asset(help help/commands.txt help/sandbox.txt)
else()
  stile_asset(help help/commands.txt help/unsandboxed.txt)
endif()
stile_asset(starter_policy starter-policy.yaml)
stile_asset(report_style report/style.css)
stile_asset(report_script report/script.js)
stile_asset(check_tool mcp/check_code.json)
stile_asset(run_tool mcp/run_code.json)
