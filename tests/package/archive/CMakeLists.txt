# A game that has only the unpacked archive: the examples, and an asset that is cooked as it builds.
cmake_minimum_required(VERSION 3.25)
project(GameWithArchive LANGUAGES CXX)
enable_testing()

find_package(Sunder QUIET COMPONENTS no_such_thing)
if(Sunder_FOUND)
  message(FATAL_ERROR "A component that does not exist was found")
endif()
find_package(Sunder 0.1 REQUIRED COMPONENTS asset glass world scene io render command OPTIONAL_COMPONENTS no_such_thing)

set(examples ${Sunder_DIR}/../../../share/sunder/examples)
add_subdirectory(${examples}/embedding embedding)

add_custom_command(OUTPUT vase.sunder COMMAND Sunder::command cook ${examples}/models/vase.glb -o vase.sunder)

# Every public header must be there, and every library must link.
file(GLOB headers ${Sunder_DIR}/../../../include/sunder/*/*.h)
list(TRANSFORM headers REPLACE ".*/include/(.+)" "#include <\\1>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_header.h CONTENT "${includes}")
add_executable(game game.cpp vase.sunder)
target_include_directories(game PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(game PRIVATE Sunder::scene Sunder::io Sunder::render)
add_test(NAME game COMMAND game)
