if(NOT TARGET sunder_c)
  return()
endif()
sunder_test(Sunder::c Sunder::world)
target_include_directories(test_capi PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(test_capi PRIVATE
  SUNDER_HOOKS_EVERY_BLOCK=$<IN_LIST:SUNDER_OWN_OPERATOR_NEW,$<TARGET_PROPERTY:sunder_c,COMPILE_DEFINITIONS>>)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME capi.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:sunder_c>
    -DTESTS=$<TARGET_FILE:test_capi> -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()
