# A game with its own physics, which fetches Sunder and has only GLM and Highway.
cmake_minimum_required(VERSION 3.25)
project(GameWithOwnPhysics LANGUAGES CXX)

foreach(package Jolt assimp nlohmann_json CLI11 PNG GTest)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

include(FetchContent)
set(SUNDER_WITH_PHYSICS OFF)
FetchContent_Declare(Sunder GIT_REPOSITORY ${SUNDER_URL} GIT_TAG ${SUNDER_COMMIT})
FetchContent_MakeAvailable(Sunder)

add_executable(game ${sunder_SOURCE_DIR}/examples/embedding/own_physics.cpp)
target_link_libraries(game PRIVATE Sunder::asset Sunder::glass)
