include(CheckCXXSourceCompiles)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sunder_c SHARED ${sources})
add_library(Sunder::c ALIAS sunder_c)
set_target_properties(sunder_c PROPERTIES
  EXPORT_NAME c
  SOVERSION 1 # The API only grows.
  DEFINE_SYMBOL SUNDER_EXPORTING
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(sunder_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(sunder_c PRIVATE Sunder::world Threads::Threads)
sunder_common_options(sunder_c)
sunder_warnings(sunder_c)
sunder_unity(sunder_c)
set_target_properties(sunder_c PROPERTIES INTERFACE_COMPILE_FEATURES "") # Its users need no C++.

# The allocation hook works through an operator new of the library's own (see memory.cpp). That is safe only if no
# block is made by a shared C++ runtime and freed here, or the other way round.
if(MSVC)
  target_compile_options(sunder_c PRIVATE /Zc:preprocessor /bigobj)
  target_compile_definitions(sunder_c PRIVATE SUNDER_OWN_OPERATOR_NEW)
  return()
endif()
target_compile_options(sunder_c PRIVATE -fno-exceptions -fno-rtti)
if(APPLE)
  target_link_options(sunder_c PRIVATE "LINKER:-exported_symbol,_sunder_*")
  return()
endif()
target_link_options(sunder_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++)
check_cxx_source_compiles("#include <string>\nint main() { return std::string().empty(); }" SUNDER_HAS_STATIC_RUNTIME)
# A sanitizer needs its own operator new, to see the edges of each block.
if(SUNDER_HAS_STATIC_RUNTIME AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(sunder_c PRIVATE -static-libstdc++)
  target_compile_definitions(sunder_c PRIVATE SUNDER_OWN_OPERATOR_NEW)
endif()
