find_package(benchmark CONFIG REQUIRED)
find_library(SUNDER_VORO_LIBRARY voro++ REQUIRED)
find_path(SUNDER_VORO_INCLUDE_DIR voro++.hh PATH_SUFFIXES voro++ REQUIRED)

add_library(bench_harness OBJECT EXCLUDE_FROM_ALL main.cpp measure.cpp yardstick.cpp)
sunder_common_options(bench_harness)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(bench_harness SYSTEM PRIVATE ${SUNDER_VORO_INCLUDE_DIR})
target_link_libraries(bench_harness PUBLIC Sunder::core benchmark::benchmark ${SUNDER_VORO_LIBRARY} PRIVATE hwy::hwy)

add_executable(sunder_bench EXCLUDE_FROM_ALL)
target_link_libraries(sunder_bench PRIVATE bench_harness)

# sunder_benchmark(<libraries>...)
#
# Adds the sources in the calling folder to sunder_bench, and makes a program of them alone: bench/glass becomes
# bench_glass.
function(sunder_benchmark)
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(bench_${name}_rows OBJECT EXCLUDE_FROM_ALL ${sources})
  sunder_common_options(bench_${name}_rows)
  sunder_unity(bench_${name}_rows)
  target_include_directories(bench_${name}_rows PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench_${name}_rows PUBLIC bench_harness ${ARGN})
  add_executable(bench_${name} EXCLUDE_FROM_ALL)
  target_link_libraries(bench_${name} PRIVATE bench_${name}_rows bench_harness)
  target_link_libraries(sunder_bench PRIVATE bench_${name}_rows)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
