find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# GCC can share one precompiled header between programs whose definitions differ.
if(SUNDER_PRECOMPILE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(precompiled_for_tests OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  sunder_common_options(precompiled_for_tests)
  target_compile_options(precompiled_for_tests PRIVATE -Og)
  target_link_libraries(precompiled_for_tests PRIVATE Sunder::core GTest::gtest)
  target_precompile_headers(precompiled_for_tests PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <fstream>
    <functional> <map> <numeric> <optional> <span> <unordered_map> <variant> <gtest/gtest.h>)
endif()

# sunder_test(<libraries>...)
#
# Makes one program of the sources in the calling folder: tests/world/panes becomes test_world_panes.
# Tests run from the root of the checkout.
function(sunder_test)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  sunder_common_options(test_${name})
  sunder_unity(test_${name})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gtest_main)
  if(NOT MSVC)
    # The time goes into the library; optimising the tests themselves only slows the build.
    target_compile_options(test_${name} PRIVATE -Og)
  endif()
  # Jolt brings its own instruction set, which the header was not compiled for.
  if(TARGET precompiled_for_tests AND NOT "Jolt::Jolt" IN_LIST ARGN)
    target_precompile_headers(test_${name} REUSE_FROM precompiled_for_tests)
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_test(NAME floors COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/floors.cmake)
add_test(NAME quotes COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
# Those under package/ are other people's projects: see package/check.
list(FILTER suites EXCLUDE REGEX "/tests/package/[a-z_]+/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
