# The targets run under libFuzzer as sunder_fuzz, and without it in tests/fuzz.
if(NOT TARGET Sunder::scene)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sunder_fuzz_targets STATIC ${sources})
target_include_directories(sunder_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sunder_fuzz_targets PUBLIC Sunder::scene Sunder::io)
sunder_common_options(sunder_fuzz_targets)
sunder_warnings(sunder_fuzz_targets)

if(SUNDER_SANITIZE MATCHES "fuzzer")
  add_executable(sunder_fuzz main.cpp)
  target_link_libraries(sunder_fuzz PRIVATE sunder_fuzz_targets)
  target_link_options(sunder_fuzz PRIVATE -fsanitize=fuzzer)
  sunder_common_options(sunder_fuzz)
endif()
