# The library of the Godot add-on. `./dev godot package` builds it: see docs/godot-building.md.
set(SUNDER_GODOT_INTERFACE ${PROJECT_SOURCE_DIR}/.env-godot/interface CACHE PATH
  "The folder in which `godot --dump-gdextension-interface` has written gdextension_interface.h")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sunder_godot MODULE EXCLUDE_FROM_ALL ${sources})
set_target_properties(sunder_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(sunder_godot PRIVATE src)
target_include_directories(sunder_godot SYSTEM PRIVATE ${SUNDER_GODOT_INTERFACE})
target_link_libraries(sunder_godot PRIVATE Sunder::world Threads::Threads)
sunder_common_options(sunder_godot)
sunder_library_options(sunder_godot)
sunder_warnings(sunder_godot)
if(SUNDER_UNITY)
  set(SUNDER_UNITY FOLDER) # It is built last and alone, so one batch would leave the other cores idle.
endif()
sunder_unity(sunder_godot)

# It needs nothing but the system's C library, and keeps its Jolt apart from Godot's.
if(MINGW)
  set_target_properties(sunder_godot PROPERTIES PREFIX "")
  target_link_options(sunder_godot PRIVATE -static -s)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(sunder_godot PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--no-undefined)
  # conda's compiler writes the path of its own libraries into whatever it links.
  file(GENERATE OUTPUT remove_path.cmake CONTENT "file(RPATH_REMOVE FILE \"$<TARGET_FILE:sunder_godot>\")")
  add_custom_command(TARGET sunder_godot POST_BUILD COMMAND ${CMAKE_COMMAND} -P remove_path.cmake)
endif()
