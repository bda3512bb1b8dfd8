add_executable(example_fracture_cpp fracture.cpp)
target_link_libraries(example_fracture_cpp PRIVATE Sunder::fracture)
if(NOT SUNDER_WITH_C_API)
  return()
endif()

# This is also the test that sunder.h is C99.
add_executable(example_fracture_c fracture.c)
target_link_libraries(example_fracture_c PRIVATE Sunder::c)
set_target_properties(example_fracture_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ON)
if(NOT MSVC)
  target_compile_options(example_fracture_c PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes)
endif()

add_test(NAME examples.fracture COMMAND ${CMAKE_COMMAND}
  -DFIRST=$<TARGET_FILE:example_fracture_cpp> -DSECOND=$<TARGET_FILE:example_fracture_c>
  -P ${PROJECT_SOURCE_DIR}/tests/capi/same_pieces.cmake)
