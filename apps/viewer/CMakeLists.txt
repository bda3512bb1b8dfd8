find_package(glfw3 CONFIG QUIET)
find_package(imgui CONFIG QUIET)
if(NOT glfw3_FOUND OR NOT imgui_FOUND)
  message(WARNING "The viewer is left out: it needs GLFW and Dear ImGui. -DSUNDER_WITH_VIEWER=OFF silences this.")
  return()
endif()

# The examples are compiled in, so that they open from any folder.
set(SUNDER_VIEWER_EXAMPLES glass shattering slicing house bridge town cables ragdoll tongue CACHE INTERNAL "")
set(examples "")
foreach(name IN LISTS SUNDER_VIEWER_EXAMPLES)
  set(scene ${PROJECT_SOURCE_DIR}/examples/scenes/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene})
  file(READ ${scene} json)
  # In lines, as some compilers limit the length of one literal.
  string(REPLACE "\n" "\n)json\" R\"json(" json "${json}")
  string(APPEND examples "{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT examples.inc CONTENT "@examples@" @ONLY)

# src/ is not on the include path: the viewer has only the public API.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sunder-view ${sources})
sunder_warnings(sunder-view)
sunder_unity(sunder-view)
target_include_directories(sunder-view PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sunder-view PRIVATE sunder_command_line Sunder::scene Sunder::io Sunder::render imgui::imgui glfw)
add_dependencies(sunder_programs sunder-view)
