# Installs the libraries, the headers, and the files for find_package and pkg-config. All paths in those are
# relative, so the prefix may be chosen late, or moved.

set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/graze")
set(runtime_destination "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
  set(runtime_destination "${CMAKE_INSTALL_BINDIR}")
endif()

install(DIRECTORY "${graze_include_dir}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${graze_library_dir}/${graze_static_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
if(GRAZE_SHARED)
  install(PROGRAMS "${graze_runtime_dir}/${graze_shared_file}" DESTINATION "${runtime_destination}")
  if(graze_import_file)
    install(FILES "${graze_library_dir}/${graze_import_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  elseif(NOT cargo_shared_file STREQUAL graze_shared_file)
    file(CREATE_LINK "${graze_shared_file}" "${graze_library_dir}/${cargo_shared_file}" SYMBOLIC)
    install(FILES "${graze_library_dir}/${cargo_shared_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  endif()
endif()

configure_package_config_file(cmake/graze-config.cmake.in graze-config.cmake
  INSTALL_DESTINATION "${package_destination}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR runtime_destination)
write_basic_package_version_file(graze-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/graze-config.cmake" "${PROJECT_BINARY_DIR}/graze-config-version.cmake"
              cmake/graze-targets.cmake
        DESTINATION "${package_destination}")

file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN graze_system_libraries " " private_libraries)
set(public_libraries "")
if(NOT GRAZE_SHARED)
  set(public_libraries "${private_libraries}")
endif()
configure_file(cmake/graze.pc.in graze.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/graze.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
