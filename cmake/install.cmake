# `cmake --install` and CPack: headers, libraries, programs, and the files of find_package(Sunder).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Sunder)
set(bundle_dir ${CMAKE_INSTALL_LIBDIR}/sunder)
get_property(built_packages GLOBAL PROPERTY SUNDER_BUILT_PACKAGES)

# Libraries from a conda environment are on no user's path, so they go along. Those of a system do not.
get_target_property(hwy_headers hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
list(GET hwy_headers 0 hwy_headers)
get_filename_component(environment ${hwy_headers}/.. REALPATH)
set(can_bundle OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT built_packages AND IS_DIRECTORY ${environment}/conda-meta)
  set(can_bundle ON)
endif()
cmake_dependent_option(SUNDER_BUNDLE "Install the conda environment's libraries and licences too" ON can_bundle OFF)

# Sunder's own files

list(TRANSFORM modules PREPEND sunder_ OUTPUT_VARIABLE libraries)
list(TRANSFORM modules PREPEND include/sunder/ OUTPUT_VARIABLE headers)
set(build_leftovers PATTERN bin EXCLUDE PATTERN obj EXCLUDE PATTERN __pycache__ EXCLUDE)
set(binaries)
if(SUNDER_WITH_C_API)
  list(APPEND binaries sunder_c)
  install(FILES include/sunder/sunder.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sunder)
  install(DIRECTORY include/sunder/capi DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sunder)
  install(DIRECTORY bindings/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/sunder/bindings ${build_leftovers})
endif()
if(SUNDER_WITH_PHYSICS AND SUNDER_WITH_TOOLS)
  list(APPEND binaries sunder)
  set_target_properties(sunder PROPERTIES EXPORT_NAME command)
endif()
if(TARGET sunder-view)
  list(APPEND binaries sunder-view)
  set_target_properties(sunder-view PROPERTIES EXPORT_NAME viewer)
endif()

install(TARGETS ${libraries} ${binaries} EXPORT SunderTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

foreach(binary IN LISTS binaries)
  if(NOT SUNDER_BUNDLE)
    set_target_properties(${binary} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    continue()
  endif()
  set(from ${CMAKE_INSTALL_BINDIR})
  if(binary STREQUAL "sunder_c")
    set(from ${CMAKE_INSTALL_LIBDIR})
  endif()
  cmake_path(RELATIVE_PATH bundle_dir BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
  set_target_properties(${binary} PROPERTIES INSTALL_RPATH $ORIGIN/${way})
  # conda's compiler adds its own folder, which CMake would leave in.
  set(installed "\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${from}/$<TARGET_FILE_NAME:${binary}>")
  install(CODE "file(RPATH_SET FILE \"${installed}\" NEW_RPATH [[$ORIGIN/${way}]])")
endforeach()

install(DIRECTORY ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sunder)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/sunder ${build_leftovers})
add_custom_target(sunder_installed_files DEPENDS ${libraries} ${binaries})

# Other people's

if(SUNDER_BUNDLE)
  include(cmake/bundle.cmake)
endif()

# find_package(Sunder)

install(EXPORT SunderTargets NAMESPACE Sunder:: DESTINATION ${package_dir})
configure_package_config_file(cmake/SunderConfig.cmake.in SunderConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS bundle_dir bundle_include_dir)
write_basic_package_version_file(SunderConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SunderConfig.cmake ${PROJECT_BINARY_DIR}/SunderConfigVersion.cmake
  cmake/epoxy.cmake cmake/glm.cmake cmake/hwy.cmake cmake/jolt.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  string(TOLOWER sunder-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
