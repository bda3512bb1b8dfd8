cmake_minimum_required(VERSION 3.25)
project(Range LANGUAGES CXX)

find_package(Sunder 0.1 REQUIRED COMPONENTS world)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(range main.cpp)
target_link_libraries(range PRIVATE Sunder::world glfw OpenGL::GL)
