# These build inside Sunder, and also as a project of their own against an installed Sunder.
cmake_minimum_required(VERSION 3.25)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  project(SunderExamples LANGUAGES CXX)
  find_package(Sunder 0.1 REQUIRED COMPONENTS asset glass world)
  enable_testing()
endif()

function(sunder_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME example.${name} COMMAND ${name})
endfunction()

sunder_example(own_physics Sunder::asset Sunder::glass)
sunder_example(pane_in_world Sunder::world)
sunder_example(cook_and_cut_later Sunder::world)
sunder_example(house_in_jolt Sunder::world Jolt::Jolt)

# A class that derives from one of Jolt's must be compiled as Jolt was.
if(NOT MSVC)
  target_compile_options(house_in_jolt PRIVATE -fno-rtti)
endif()
