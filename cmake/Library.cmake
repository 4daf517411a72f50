# libstile, in three forms. Each exports `stile_*` and nothing else, so that a host's own copy of
# tree-sitter never meets ours, whose allocator we replace.
set(STILE_ABI 0)
set(api_objects $<TARGET_OBJECTS:stile_api>)
set(exports "${PROJECT_SOURCE_DIR}/src/api/exports.map")

if(APPLE)
  set(export_options "LINKER:-exported_symbol,_stile_*")
  set(hide_in_archive "-Wl,-exported_symbol,_stile_*")
  set(hide_afterwards "")
else()
  set(export_options "LINKER:--version-script=${exports}" "LINKER:-z,relro,-z,now")
  set(hide_in_archive "")
  set(hide_afterwards COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=stile_* libstile.o)
endif()

function(stile_shared_object target kind dependencies)
  add_library(${target} ${kind} ${api_objects})
  target_link_libraries(${target} PRIVATE stile_core ${dependencies})
  target_link_options(${target} PRIVATE ${export_options} ${STILE_DROP_UNUSED})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME stile LINK_DEPENDS "${exports}")
endfunction()

stile_shared_object(stile_shared SHARED stile_shared_libs)
target_include_directories(stile_shared INTERFACE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(stile_shared PROPERTIES
  VERSION ${STILE_ABI}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION ${STILE_ABI}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The archive holds one object, in which every other symbol is local.
set(STILE_ARCHIVE "${PROJECT_BINARY_DIR}/lib/libstile.a")
add_custom_command(
  OUTPUT "${STILE_ARCHIVE}"
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${hide_in_archive} -o libstile.o ${api_objects} $<TARGET_FILE:stile_core>
  ${hide_afterwards}
  COMMAND ${CMAKE_COMMAND} -E make_directory "${PROJECT_BINARY_DIR}/lib"
  COMMAND ${CMAKE_AR} $<IF:$<BOOL:${APPLE}>,rcs,rcsD> "${STILE_ARCHIVE}" libstile.o
  DEPENDS stile_core ${api_objects}
  COMMENT "Linking libstile.a"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(stile_static ALL DEPENDS "${STILE_ARCHIVE}")

# The wheel's copy carries its dependencies. Beside it go links to the package's sources, so that
# PYTHONPATH=BUILD/python works.
set(python_package "${PROJECT_BINARY_DIR}/python/stile")
if(STILE_MISSING_ARCHIVES)
  stile_shared_object(stile_wheel MODULE stile_shared_libs)
else()
  stile_shared_object(stile_wheel MODULE stile_static_libs)
endif()
set_target_properties(stile_wheel PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${python_package}")
file(MAKE_DIRECTORY "${python_package}")
file(GLOB python_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/stile/*.py")
foreach(source IN LISTS python_sources)
  get_filename_component(name "${source}" NAME)
  file(CREATE_LINK "${source}" "${python_package}/${name}" SYMBOLIC)
endforeach()
