# What is installed, as the components `command`, `library` and, only on request, `python`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(generated "${PROJECT_BINARY_DIR}/generated")

find_program(STILE_PYTHON python3 REQUIRED)
file(GLOB manual_sources CONFIGURE_DEPENDS "${packaging}/manual/*.py")
add_custom_command(
  OUTPUT "${generated}/share/man/man1/stile.1"
  COMMAND "${STILE_PYTHON}" -B "${packaging}/manual/generate.py" $<TARGET_FILE:stile> "${generated}/share"
  DEPENDS stile ${manual_sources}
  COMMENT "Writing the manual and the completions"
  VERBATIM)
add_custom_target(stile_manual ALL DEPENDS "${generated}/share/man/man1/stile.1")

add_custom_target(stile_installable)
add_dependencies(stile_installable stile stile_manual stile_shared stile_static)

install(TARGETS stile RUNTIME COMPONENT command)
install(DIRECTORY "${generated}/share/" TYPE DATA COMPONENT command)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/NOTICE" TYPE DOC COMPONENT command)
install(FILES "${PROJECT_SOURCE_DIR}/schema/policy.schema.json"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/stile" COMPONENT command)

# Both files find the rest from where they lie, so the tree can be moved. Debian names yajl's
# archive differently from its shared library, so pkg-config is told the archives' names.
set(pc_private "")
foreach(name IN LISTS STILE_DEPENDENCIES)
  if(${name}_ARCHIVE MATCHES "/lib([^/]+)\\.a$")
    set(name "${CMAKE_MATCH_1}")
  endif()
  string(APPEND pc_private " -l${name}")
endforeach()
string(STRIP "${pc_private}" pc_private)
list(JOIN STILE_DEPENDENCIES " " dependency_names)
file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
configure_file("${packaging}/stile.pc.in" "${generated}/stile.pc" @ONLY)
configure_package_config_file("${packaging}/stile-config.cmake.in" "${generated}/stile-config.cmake"
  INSTALL_DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/stile"
  PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file("${generated}/stile-config-version.cmake"
  COMPATIBILITY SameMajorVersion)

install(TARGETS stile_shared LIBRARY COMPONENT library)
install(FILES "${STILE_ARCHIVE}" TYPE LIB COMPONENT library)
install(FILES "${PROJECT_SOURCE_DIR}/include/stile.h" TYPE INCLUDE COMPONENT library)
install(FILES "${generated}/stile.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT library)
install(FILES "${generated}/stile-config.cmake" "${generated}/stile-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/stile" COMPONENT library)

install(TARGETS stile_wheel LIBRARY DESTINATION stile COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${python_sources} "${PROJECT_SOURCE_DIR}/python/stile/py.typed"
  DESTINATION stile COMPONENT python EXCLUDE_FROM_ALL)

# The whole command but for the C library. glibc's licence lets users link it to their own.
add_executable(stile_relinkable EXCLUDE_FROM_ALL $<TARGET_OBJECTS:stile_cli>)
target_link_libraries(stile_relinkable PRIVATE stile_core stile_static_libs)
target_link_options(stile_relinkable PRIVATE -r -nostdlib)
set_target_properties(stile_relinkable PROPERTIES
  OUTPUT_NAME stile SUFFIX .o RUNTIME_OUTPUT_DIRECTORY "${generated}")

# The .deb's command, which takes the distribution's libraries and so their security updates.
add_executable(stile_dynamic EXCLUDE_FROM_ALL $<TARGET_OBJECTS:stile_cli>)
target_link_libraries(stile_dynamic PRIVATE stile_core stile_shared_libs)
target_link_options(stile_dynamic PRIVATE -pie "LINKER:--gc-sections,-z,relro,-z,now")
set_target_properties(stile_dynamic PROPERTIES OUTPUT_NAME stile RUNTIME_OUTPUT_DIRECTORY "${generated}")
