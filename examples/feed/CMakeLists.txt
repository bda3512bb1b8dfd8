# The tests keep both of these graphs for every kind of object: see tests/world/feed and tests/capi.
if(NOT SUNDER_WITH_C_API)
  return()
endif()
add_executable(example_scene_graph_c c/main.c)
target_link_libraries(example_scene_graph_c PRIVATE Sunder::c)
set_target_properties(example_scene_graph_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_test(NAME example.scene_graph_c COMMAND example_scene_graph_c)
