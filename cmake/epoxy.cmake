# Finds Epoxy, which comes with no CMake package.
find_path(SUNDER_EPOXY_INCLUDE_DIR epoxy/egl.h)
find_library(SUNDER_EPOXY_LIBRARY epoxy)
if(SUNDER_EPOXY_LIBRARY AND SUNDER_EPOXY_INCLUDE_DIR AND NOT TARGET epoxy::epoxy)
  add_library(epoxy::epoxy UNKNOWN IMPORTED)
  set_target_properties(epoxy::epoxy PROPERTIES
    IMPORTED_LOCATION ${SUNDER_EPOXY_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${SUNDER_EPOXY_INCLUDE_DIR})
endif()
if(NOT TARGET epoxy::epoxy AND sunder_required STREQUAL "REQUIRED")
  message(FATAL_ERROR "Epoxy was not found; add where it is to CMAKE_PREFIX_PATH")
endif()
