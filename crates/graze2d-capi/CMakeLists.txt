# Builds libgraze with cargo. Serves add_subdirectory, FetchContent and `cmake --install`.
cmake_minimum_required(VERSION 3.20...3.31)

file(STRINGS include/graze.h version_lines REGEX "^#define GRAZE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(graze VERSION ${version} DESCRIPTION "Exact collision detection and movement for 2D games" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
set(wants_shared OFF)
if(BUILD_SHARED_LIBS OR (is_top_level AND NOT CMAKE_CROSSCOMPILING))
  set(wants_shared ON)
endif()
option(GRAZE_SHARED "Build the shared library as well as the static one" ${wants_shared})
option(GRAZE_LEVELS "Read Tiled maps and LDtk projects" OFF)
option(GRAZE_INSTALL "Install the libraries, the headers and the package files" ${is_top_level})
set(GRAZE_RUST_TARGET "" CACHE STRING "The Rust target, such as aarch64-linux-android; empty to follow the C compiler")
set(GRAZE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds; projects may share one")

include(cmake/cargo.cmake)

set(graze_include_dir "${PROJECT_SOURCE_DIR}/include")
set(graze_library_dir "${PROJECT_BINARY_DIR}/lib")
set(graze_runtime_dir "${graze_library_dir}")
set(graze_scope GLOBAL)
set(graze_has_shared ${GRAZE_SHARED})
include(cmake/graze-targets.cmake)
add_dependencies(graze::static graze_cargo)
if(GRAZE_SHARED)
  add_dependencies(graze::shared graze_cargo)
endif()

if(GRAZE_INSTALL)
  include(cmake/install.cmake)
endif()
