# A game in C, with no C++ compiler.
cmake_minimum_required(VERSION 3.25)
project(GameInC LANGUAGES C)

find_package(Sunder 0.1 REQUIRED COMPONENTS c)
add_executable(game ${Sunder_DIR}/../../../share/sunder/examples/fracture/fracture.c)
target_link_libraries(game PRIVATE Sunder::c)
