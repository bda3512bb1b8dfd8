find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

sunder_shared_header(precompiled_for_tests <chrono> <filesystem> <fstream> <gtest/gtest.h>)
target_link_libraries(precompiled_for_tests PRIVATE GTest::gtest)
# The time goes into the library; optimising the tests themselves only slows the build.
set(barely_optimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
target_compile_options(precompiled_for_tests PRIVATE ${barely_optimised})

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
  target_compile_options(test_${name} PRIVATE ${barely_optimised})
  # Jolt brings its own instruction set, which the header was not compiled for.
  if(NOT "Jolt::Jolt" IN_LIST ARGN)
    sunder_share_header(test_${name} precompiled_for_tests)
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_test(NAME floors COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/floors.cmake)
add_test(NAME quotes COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake)
add_test(NAME type_names COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/type_names.cmake)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
# Those under package/ are other people's projects: see package/check.
list(FILTER suites EXCLUDE REGEX "/tests/package/[a-z_]+/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
