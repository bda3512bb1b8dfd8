if(NOT TARGET sunder_c)
  return()
endif()
sunder_test(Sunder::c Sunder::world)
target_include_directories(test_capi PRIVATE ${PROJECT_SOURCE_DIR}/examples)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME capi.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:sunder_c>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()
