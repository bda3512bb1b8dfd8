# Builds everything, tests included, under the sanitizers in SUNDER_SANITIZE. See docs/testing.md.
set(SUNDER_SANITIZE "" CACHE STRING "What follows -fsanitize=, as in address,undefined")

if(NOT SUNDER_SANITIZE)
  return()
endif()

add_compile_options(-fsanitize=${SUNDER_SANITIZE} -fno-omit-frame-pointer)
# vptr needs the type information that Jolt is built without. The others double the time of the build, and find little
# that the address sanitizer does not.
add_compile_options(-fno-sanitize=vptr,null,alignment,pointer-overflow,object-size)
add_link_options(-fsanitize=${SUNDER_SANITIZE})
# An index past a list's size but within its capacity is invisible to the sanitizers.
add_compile_definitions(_GLIBCXX_ASSERTIONS)
