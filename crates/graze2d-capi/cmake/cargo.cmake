# Adds the target graze_cargo, which leaves the libraries in lib/ of the build tree. Sets graze_static_file,
# graze_shared_file, graze_import_file (on Windows) and graze_system_libraries.

find_program(GRAZE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRAZE_CARGO)
  message(FATAL_ERROR "graze is built by cargo, which was not found. Install Rust, or set GRAZE_CARGO.")
endif()
get_filename_component(cargo_directory "${GRAZE_CARGO}" DIRECTORY)
find_program(GRAZE_RUSTC rustc HINTS "${cargo_directory}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# The target is always named, so that no cargo configuration can move the output.
include("${CMAKE_CURRENT_LIST_DIR}/rust-target.cmake")

# graze needs only the system libraries that Rust's standard library does, so an empty crate shows which they are.
file(WRITE "${PROJECT_BINARY_DIR}/empty.rs" "")
execute_process(
  COMMAND "${GRAZE_RUSTC}" --target ${rust_target} --crate-type staticlib --print native-static-libs --color never
          "${PROJECT_BINARY_DIR}/empty.rs" -o "${PROJECT_BINARY_DIR}/empty.a"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE failed ERROR_VARIABLE notes)
file(REMOVE "${PROJECT_BINARY_DIR}/empty.rs" "${PROJECT_BINARY_DIR}/empty.a")
if(failed OR NOT notes MATCHES "native-static-libs: ([^\r\n]*)")
  message(FATAL_ERROR "rustc cannot build for ${rust_target}. Run `rustup target add ${rust_target}`, or set "
                      "GRAZE_RUST_TARGET to the target that your C compiler builds for.\n${notes}")
endif()
string(REGEX MATCHALL "(-framework )?[^ ]+" graze_system_libraries "${CMAKE_MATCH_1}")
# The C compiler picks its own runtime, and naming these would break a fully static link.
list(FILTER graze_system_libraries EXCLUDE REGEX "^(-lc|-lgcc_s|/defaultlib:.*)$")

# What cargo calls each library, and what it is called here. Structs may change with the minor version, so the
# name of the shared library carries that, and a program never loads one that it was not built for.
set(interface ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(link_arguments "")
set(graze_import_file "")
set(graze_static_file libgraze.a)
if(WIN32)
  set(cargo_shared_file graze.dll)
  set(graze_shared_file graze-${interface}.dll)
  set(graze_import_file libgraze.dll.a)
  # A module definition tells the linker which name to write into the import library.
  file(STRINGS include/graze.h prototypes REGEX "^[a-z_0-9 ]+[ *]graze_[a-z_0-9]+\\(")
  string(REGEX MATCHALL "graze_[a-z_0-9]+\\(" functions "${prototypes}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  set(definition "${GRAZE_CARGO_TARGET_DIR}/graze-${interface}.def")
  file(CONFIGURE OUTPUT "${definition}" CONTENT "LIBRARY \"${graze_shared_file}\"\nEXPORTS\n${functions}")
  set(link_arguments "-Clink-arg=${definition}")
  if(rust_target MATCHES "msvc$")
    set(graze_static_file graze.lib)
    set(graze_import_file graze.dll.lib)
    set(link_arguments "-Clink-arg=/DEF:${definition}")
  endif()
elseif(APPLE)
  set(cargo_shared_file libgraze.dylib)
  set(graze_shared_file libgraze.${interface}.dylib)
  set(link_arguments "-Clink-arg=-Wl,-install_name,@rpath/${graze_shared_file}")
else()
  set(cargo_shared_file libgraze.so)
  set(graze_shared_file libgraze.so.${interface})
  if(ANDROID)
    set(graze_shared_file libgraze-${interface}.so)
  endif()
  set(link_arguments "-Clink-arg=-Wl,-soname,${graze_shared_file}")
endif()

# Cargo knows only this machine's linker.
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
  list(APPEND link_arguments "-Clinker=${CMAKE_C_COMPILER}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND link_arguments "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND link_arguments "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
  endif()
endif()

set(built "${GRAZE_CARGO_TARGET_DIR}/${rust_target}/release")
set(crate_types staticlib)
set(features "")
if(GRAZE_LEVELS)
  set(features --features levels)
endif()
set(copies "")
set(libraries "")
macro(graze_take from to)
  list(APPEND libraries "${PROJECT_BINARY_DIR}/lib/${to}")
  list(APPEND copies COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${from}" "${PROJECT_BINARY_DIR}/lib/${to}")
endmacro()
graze_take(${graze_static_file} ${graze_static_file})
if(GRAZE_SHARED)
  set(crate_types staticlib,cdylib)
  graze_take(${cargo_shared_file} ${graze_shared_file})
  if(graze_import_file)
    graze_take(${graze_import_file} ${graze_import_file})
  endif()
endif()

# Always optimised, since a game's debug build must keep its frame rate. Cargo decides whether anything is out of date.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_custom_target(graze_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env "RUSTC=${GRAZE_RUSTC}" CARGO_PROFILE_RELEASE_LTO=true
          CARGO_PROFILE_RELEASE_PANIC=unwind
          "${GRAZE_CARGO}" rustc --lib --release --locked --target ${rust_target} ${features}
          --target-dir "${GRAZE_CARGO_TARGET_DIR}" --crate-type ${crate_types} -- ${link_arguments}
  ${copies}
  BYPRODUCTS ${libraries}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building libgraze with cargo"
  USES_TERMINAL VERBATIM)
