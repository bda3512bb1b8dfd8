# See docs/platforms.md.
sunder_test(Sunder::world)

add_library(same_bits_main OBJECT same_bits/same_bits.cpp)
target_link_libraries(same_bits_main PUBLIC Sunder::world PRIVATE Jolt::Jolt)
sunder_test_options(same_bits_main)
add_executable(same_bits)
target_link_libraries(same_bits PRIVATE same_bits_main)
add_custom_target(platform_checks DEPENDS same_bits)

# For compare.cmake: how each program of this tree is started, and which Jolt it has.
set(programs same_bits)
if(NOT MSVC)
  add_executable(same_bits_fast_math same_bits/careless_game.cpp)
  target_link_libraries(same_bits_fast_math PRIVATE same_bits_main)
  target_compile_options(same_bits_fast_math PRIVATE -O2 -fno-inline -ffast-math -ffp-contract=fast -w)
  target_link_options(same_bits_fast_math PRIVATE -ffast-math)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(same_bits_fast_math PRIVATE -mfma)
  endif()
  add_dependencies(platform_checks same_bits_fast_math)
  list(APPEND programs same_bits_fast_math)
endif()
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/same_bits.cmake
  CONTENT "set(emulator [[${CMAKE_CROSSCOMPILING_EMULATOR}]])\nset(programs [[${programs}]])\n")
add_test(NAME platforms.same_bits
  COMMAND ${CMAKE_COMMAND} -Dtrees=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)

if(WIN32)
  # The rest of io needs libraries that are not built for Windows here.
  target_sources(test_platforms PRIVATE windows/paths_test.cpp ${PROJECT_SOURCE_DIR}/src/io/files.cpp
    ${PROJECT_SOURCE_DIR}/src/io/text_lines.cpp)

  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" includes)
  configure_file(windows/headers.cpp.in windows_headers.cpp)
  add_library(windows_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/windows_headers.cpp)
  target_link_libraries(windows_headers PRIVATE Sunder::world)
  add_dependencies(platform_checks windows_headers)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT APPLE
    AND NOT SUNDER_SANITIZE)
  list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:sunder_\\0>" OUTPUT_VARIABLE libraries)
  list(FILTER libraries EXCLUDE REGEX "_(io|render|scene)>")
  add_test(NAME platforms.shared_arithmetic
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_arithmetic.py ${CMAKE_OBJDUMP} ${libraries})
endif()

if(SUNDER_JOLT_SOURCE AND SUNDER_GLM_SOURCE AND SUNDER_HIGHWAY_SOURCE AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME platforms.plain_cmake COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/plain_cmake ${CMAKE_COMMAND}
    ${CMAKE_CXX_COMPILER} ${SUNDER_JOLT_SOURCE} ${SUNDER_GLM_SOURCE} ${SUNDER_HIGHWAY_SOURCE})
endif()
