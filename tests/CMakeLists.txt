set(SUNDER_GTEST_SOURCE "" CACHE PATH "A checkout of GoogleTest, to build and use")
include(GoogleTest)

# The time goes into the library; optimising the tests themselves only slows the build.
if(NOT MSVC)
  set(barely_optimised $<IF:$<BOOL:${SUNDER_WITH_TOOLS}>,-Og,-O0>)
endif()
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
elseif(EMSCRIPTEN)
  add_link_options(-O0 -sASSERTIONS=0 -sSTACK_OVERFLOW_CHECK=1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
endif()

# An emulated program cannot start another, and WebAssembly is built without threads.
if(CMAKE_CROSSCOMPILING)
  set(cannot_run *.AnotherProcess*)
endif()
if(EMSCRIPTEN)
  string(JOIN : cannot_run ${cannot_run} ThreadPool.* *.ThreadsShare* *OnAWorker* *OnAnotherThread* *.ItsOtherThread*
    *WhoeverRunsThem *OffTheCallersThread*)
endif()

if(SUNDER_GTEST_SOURCE)
  set(gtest ${SUNDER_GTEST_SOURCE}/googletest)
  add_library(gtest STATIC EXCLUDE_FROM_ALL ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
  add_library(GTest::gtest ALIAS gtest)
  add_library(GTest::gtest_main ALIAS gtest)
  target_compile_features(gtest PUBLIC cxx_std_20)
  target_compile_options(gtest PRIVATE ${barely_optimised})
  target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
  target_link_libraries(gtest PUBLIC Threads::Threads)
else()
  find_package(GTest CONFIG REQUIRED)
endif()

sunder_shared_header(precompiled_for_tests <chrono> <filesystem> <fstream> <gtest/gtest.h>)
target_link_libraries(precompiled_for_tests PRIVATE GTest::gtest)
target_compile_options(precompiled_for_tests PRIVATE ${barely_optimised})

function(sunder_test_options target)
  sunder_common_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${target} PRIVATE ${barely_optimised})
endfunction()

# sunder_test(<libraries>...)
#
# Makes one program of the sources in the calling folder: tests/world/panes becomes test_world_panes.
# Tests run from the root of the checkout.
function(sunder_test)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  sunder_test_options(test_${name})
  sunder_unity(test_${name})
  target_link_libraries(test_${name} PRIVATE ${ARGN} GTest::gtest_main)
  # Jolt brings its own instruction set, which the header was not compiled for.
  if(NOT "Jolt::Jolt" IN_LIST ARGN)
    sunder_share_header(test_${name} precompiled_for_tests)
  endif()
  if(SUNDER_WITH_TOOLS)
    gtest_discover_tests(test_${name} TEST_PREFIX ${name}. WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  else()
    # An emulator is slow to start.
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief --gtest_filter=-${cannot_run}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

add_test(NAME floors COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/floors.cmake)
add_test(NAME quotes COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake)
add_test(NAME type_names COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/type_names.cmake)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
# Those under package/ are other people's projects: see package/check.
list(FILTER suites EXCLUDE REGEX "/tests/package/[a-z_]+/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  file(STRINGS ${suite} needs_tools REGEX "Sunder::(io|render|scene)|find_package")
  if(SUNDER_WITH_TOOLS OR NOT needs_tools)
    add_subdirectory(${folder})
  endif()
endforeach()
