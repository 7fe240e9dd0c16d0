# Defines graze::static, graze::shared and graze::graze, in a build tree and in an installed package alike.
# The file that includes this one sets the graze_ variables.

add_library(graze::static STATIC IMPORTED ${graze_scope})
set_target_properties(graze::static PROPERTIES
  IMPORTED_LOCATION "${graze_library_dir}/${graze_static_file}"
  INTERFACE_INCLUDE_DIRECTORIES "${graze_include_dir}"
  INTERFACE_LINK_LIBRARIES "${graze_system_libraries}")

if(graze_has_shared)
  add_library(graze::shared SHARED IMPORTED ${graze_scope})
  set_target_properties(graze::shared PROPERTIES
    IMPORTED_LOCATION "${graze_runtime_dir}/${graze_shared_file}"
    INTERFACE_INCLUDE_DIRECTORIES "${graze_include_dir}")
  if(graze_import_file)
    set_target_properties(graze::shared PROPERTIES IMPORTED_IMPLIB "${graze_library_dir}/${graze_import_file}")
  elseif(APPLE)
    set_target_properties(graze::shared PROPERTIES IMPORTED_SONAME "@rpath/${graze_shared_file}")
  else()
    set_target_properties(graze::shared PROPERTIES IMPORTED_SONAME "${graze_shared_file}")
  endif()
endif()

add_library(graze::graze INTERFACE IMPORTED ${graze_scope})
if(BUILD_SHARED_LIBS AND graze_has_shared)
  set_target_properties(graze::graze PROPERTIES INTERFACE_LINK_LIBRARIES graze::shared)
else()
  set_target_properties(graze::graze PROPERTIES INTERFACE_LINK_LIBRARIES graze::static)
endif()

# Links a target with graze::graze, whichever form of target_link_libraries it uses elsewhere. A library hands it on
# to all that link that library. On Windows, graze's DLL is also copied beside a program or a DLL.
function(graze_link target)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES graze::graze)
  endif()
  if(NOT type STREQUAL "EXECUTABLE")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES graze::graze)
  endif()
  get_target_property(library graze::graze INTERFACE_LINK_LIBRARIES)
  if(WIN32 AND library STREQUAL "graze::shared" AND type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:graze::shared>" "$<TARGET_FILE_DIR:${target}>")
  endif()
endfunction()
