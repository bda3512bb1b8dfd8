sunder_test(Sunder::scene Sunder::io)
add_test(NAME kept.checksums COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/checksums.cmake)

# A game that was written from the manual of a release. It is built as its author would, and opens what it saved then.
add_executable(saved_game released/saved_game.cpp)
target_link_libraries(saved_game PRIVATE Sunder::world)
if(NOT MSVC)
  target_compile_options(saved_game PRIVATE -O0)
endif()
add_test(NAME kept.saved_game.8e8f662 COMMAND saved_game check ${CMAKE_CURRENT_SOURCE_DIR}/released/8e8f662 1)

# The same for every kind of thing, with what that release wrote for three seeds.
add_executable(every_kind programs/every_kind.cpp)
target_link_libraries(every_kind PRIVATE Sunder::world)
sunder_common_options(every_kind)
if(NOT MSVC)
  target_compile_options(every_kind PRIVATE -O0)
endif()
foreach(seed 1 2 3)
  add_test(NAME kept.every_kind.${seed} COMMAND every_kind check ${CMAKE_CURRENT_SOURCE_DIR}/version_1/every_kind ${seed})
endforeach()
