# What `cmake --install` puts in place. Every path is relative, so the prefix can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cairn)

install(TARGETS cairn EXPORT cairn-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/cairn TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/cairn)
install(EXPORT cairn-targets NAMESPACE cairn:: DESTINATION ${package_folder})

# A program keeps working in every later release.
write_basic_package_version_file(cairn-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/cairn-config.cmake ${PROJECT_BINARY_DIR}/cairn-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(system_libraries "")
if(NOT WIN32 AND NOT BUILD_SHARED_LIBS)
    set(system_libraries " -lm -pthread")
endif()
configure_file(cmake/cairn.pc.in cairn.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cairn.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
