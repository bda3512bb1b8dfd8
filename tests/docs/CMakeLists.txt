sunder_test(Sunder::scene Sunder::io)
add_test(NAME docs.links COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake)

# The test builds the snippets, so that a slip in a page fails one test and not the whole build.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp
  COMMAND ${CMAKE_COMMAND} -Doutput=snippets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets.cmake
  DEPENDS snippets.cmake ${pages})
add_library(doc_snippets OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
target_link_libraries(doc_snippets PRIVATE Sunder::scene Sunder::io Sunder::render)
if(NOT MSVC)
  target_compile_options(doc_snippets PRIVATE -O0 -Werror=unused-result -Werror=return-type)
endif()
add_test(NAME docs.snippets COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target doc_snippets)
set_tests_properties(docs.snippets PROPERTIES RUN_SERIAL ON)
