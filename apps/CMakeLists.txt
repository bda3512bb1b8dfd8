find_package(CLI11 CONFIG REQUIRED)

# What the sunder command and the viewer share.
set(shared arguments.cpp console.cpp main.cpp options.cpp view_options.cpp)
list(TRANSFORM shared PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(sunder_command_line OBJECT ${shared})
sunder_common_options(sunder_command_line)
sunder_warnings(sunder_command_line)
sunder_unity(sunder_command_line)
target_include_directories(sunder_command_line PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(sunder_command_line PRIVATE SUNDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(sunder_command_line PUBLIC Sunder::io PRIVATE CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
list(REMOVE_ITEM sources ${shared})
add_executable(sunder ${sources})
sunder_common_options(sunder)
sunder_warnings(sunder)
sunder_unity(sunder)
target_link_libraries(sunder PRIVATE sunder_command_line Sunder::fracture Sunder::glass Sunder::render Sunder::scene)

add_custom_target(sunder_programs DEPENDS sunder)
if(SUNDER_WITH_VIEWER)
  add_subdirectory(viewer)
endif()

if(NOT MSVC)
  # Parsing arguments takes no time, but optimising CLI11 does.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
