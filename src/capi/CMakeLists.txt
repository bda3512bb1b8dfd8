include(CheckCXXSourceCompiles)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  add_library(sunder_c STATIC ${sources})
else()
  add_library(sunder_c SHARED ${sources})
endif()
add_library(Sunder::c ALIAS sunder_c)
set_target_properties(sunder_c PROPERTIES
  EXPORT_NAME c
  SOVERSION 1 # The API only grows.
  DEFINE_SYMBOL SUNDER_EXPORTING)
target_include_directories(sunder_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
sunder_link(sunder_c PRIVATE Sunder::world Threads::Threads)
sunder_common_options(sunder_c)
sunder_library_options(sunder_c)
sunder_warnings(sunder_c)
sunder_unity(sunder_c)
set_target_properties(sunder_c PROPERTIES INTERFACE_COMPILE_FEATURES "") # Its users need no C++.

if(WIN32)
  set_target_properties(sunder_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib) # As MSVC names them.
elseif(NOT APPLE AND NOT EMSCRIPTEN)
  target_link_options(sunder_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# memory.cpp is safe only if no block is made by a shared C++ runtime and freed here, or the other way round. A
# sanitizer needs its own operator new, to see the edges of each block.
if(MSVC)
  target_compile_definitions(sunder_c PRIVATE SUNDER_OWN_OPERATOR_NEW)
elseif(NOT APPLE AND NOT EMSCRIPTEN AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++)
  check_cxx_source_compiles("#include <string>\nint main() { return std::string().empty(); }" SUNDER_HAS_STATIC_RUNTIME)
  if(SUNDER_HAS_STATIC_RUNTIME)
    target_link_options(sunder_c PRIVATE -static-libstdc++ $<$<BOOL:${MINGW}>:-static>)
    target_compile_definitions(sunder_c PRIVATE SUNDER_OWN_OPERATOR_NEW)
  endif()
endif()
