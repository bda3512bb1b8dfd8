if(NOT TARGET Sunder::scene)
  return()
endif()
find_package(CLI11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(sunder ${sources})
sunder_common_options(sunder)
sunder_warnings(sunder)
target_include_directories(sunder PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(sunder PRIVATE SUNDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(sunder PRIVATE Sunder::fracture Sunder::glass Sunder::io Sunder::render Sunder::scene CLI11::CLI11)

if(NOT MSVC)
  # Parsing arguments takes no time, but optimising CLI11 does.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
