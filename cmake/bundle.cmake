# Installs what Sunder uses of a conda environment, and sets `bundled` to the code by which SunderConfig.cmake finds it.

set(bundled "")
set(bundle_libraries)
set(bundle_headers include/glm/glm.hpp)
install(DIRECTORY ${environment}/include/glm DESTINATION ${bundle_include_dir}/glm)
if(SUNDER_WITH_TOOLS)
  list(APPEND bundle_headers include/CLI/CLI.hpp include/nlohmann/json.hpp fonts/DejaVuSans.ttf)
endif()

# The installed libraries fit only this build of Jolt, so a game that drives Jolt itself needs its headers too.
if(SUNDER_WITH_PHYSICS)
  install(DIRECTORY ${environment}/include/Jolt DESTINATION ${bundle_include_dir}/Jolt)
  get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
endif()

get_property(packages GLOBAL PROPERTY SUNDER_OUTSIDE_PACKAGES)
list(REMOVE_DUPLICATES packages)
foreach(package IN LISTS packages)
  get_property(library GLOBAL PROPERTY SUNDER_LOCATION_OF_${package})
  file(REAL_PATH ${library} library)
  list(APPEND bundle_libraries ${library})
  cmake_path(GET library FILENAME name)
  string(APPEND bundled "set(sunder_bundled_${package} ${name})\n  ")
endforeach()

list(TRANSFORM binaries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE bundle_binaries)
install(CODE "
  set(environment [[${environment}]])
  set(binaries [[${bundle_binaries}]])
  set(libraries [[${bundle_libraries}]])
  set(headers [[${bundle_headers}]])
  set(library_dir [[${bundle_dir}]])
  set(licence_dir [[${CMAKE_INSTALL_DOCDIR}/licences]])
  set(scratch [[${PROJECT_BINARY_DIR}]])")
install(SCRIPT cmake/copy_bundle.cmake)
