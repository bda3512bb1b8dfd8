# A game that builds Jolt itself and holds Sunder as a folder. It is only configured.
cmake_minimum_required(VERSION 3.25)
project(GameWithJolt LANGUAGES CXX)

foreach(package Jolt assimp nlohmann_json CLI11 PNG GTest)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

# Sunder takes these two away from a packaged Jolt that lacks them, but must leave them on a host's.
set(definitions JPH_PROFILE_ENABLED JPH_DEBUG_RENDERER THE_GAMES_JOLT)
file(WRITE ${PROJECT_BINARY_DIR}/empty.cpp "")
add_library(Jolt STATIC ${PROJECT_BINARY_DIR}/empty.cpp)
target_compile_definitions(Jolt INTERFACE ${definitions})

add_subdirectory(${SUNDER_FOLDER} sunder)
add_executable(game ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(game PRIVATE Sunder::world Jolt)

get_target_property(after Jolt INTERFACE_COMPILE_DEFINITIONS)
if(NOT after STREQUAL definitions)
  message(FATAL_ERROR "Sunder changed the game's Jolt: ${after}")
endif()
if(TARGET Sunder::io OR TARGET Sunder::render OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Sunder brought its tools or its build type into the game")
endif()
file(GENERATE OUTPUT physics_definitions CONTENT "$<TARGET_PROPERTY:sunder_physics,COMPILE_DEFINITIONS>")
