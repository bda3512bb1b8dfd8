# A game for Windows that has only the unpacked archive, in C and in C++.
cmake_minimum_required(VERSION 3.25)
project(GameForWindows LANGUAGES C CXX)
enable_testing()

find_package(Sunder 0.1 REQUIRED COMPONENTS c world)
set(examples ${Sunder_DIR}/../../../share/sunder/examples)

add_executable(in_c ${examples}/fracture/fracture.c)
target_link_libraries(in_c PRIVATE Sunder::c)
add_custom_command(TARGET in_c POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:in_c> .)
add_test(NAME in_c COMMAND in_c)

add_executable(in_cpp ${examples}/embedding/house_in_jolt.cpp)
target_link_libraries(in_cpp PRIVATE Sunder::world Jolt::Jolt)
target_compile_options(in_cpp PRIVATE -fno-rtti)
add_test(NAME in_cpp COMMAND in_cpp)
