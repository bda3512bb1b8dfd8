sunder_test(Sunder::scene Sunder::io)
add_dependencies(test_docs sunder)
target_include_directories(test_docs PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(test_docs PRIVATE SUNDER_PROGRAMS="$<TARGET_FILE_DIR:sunder>")

# tests/package/check builds it as a project of its own.
find_package(glfw3 CONFIG QUIET)
find_package(OpenGL QUIET)
if(glfw3_FOUND AND OpenGL_FOUND AND UNIX)
  add_executable(tutorial ${PROJECT_SOURCE_DIR}/examples/tutorial/main.cpp)
  sunder_test_options(tutorial)
  sunder_warnings(tutorial)
  target_link_libraries(tutorial PRIVATE Sunder::world glfw OpenGL::GL)
  add_test(NAME docs.tutorial COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play_tutorial.sh $<TARGET_FILE:tutorial>)
  set_tests_properties(docs.tutorial PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()

add_test(NAME docs.links COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake)

# The test builds the snippets, so that a slip in a page fails one test and not the whole build.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp
  COMMAND ${CMAKE_COMMAND} -Doutput=snippets.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets.cmake
  DEPENDS snippets.cmake ${PROJECT_SOURCE_DIR}/README.md ${pages})
add_library(doc_snippets OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
target_link_libraries(doc_snippets PRIVATE Sunder::scene Sunder::io Sunder::render)
if(NOT MSVC)
  target_compile_options(doc_snippets PRIVATE -O0 -Werror=unused-result -Werror=return-type)
endif()
add_test(NAME docs.snippets COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target doc_snippets)
set_tests_properties(docs.snippets PROPERTIES RUN_SERIAL ON)
