# What every target of the project has in common.

# Floating point that gives the same bits everywhere, whatever flags the game has set for its whole build. Optimising
# at link time would compile Sunder's functions again inside the game's, with the game's flags.
function(sunder_exact_floats target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
  endif()
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()

# The language, and the internal headers under src/.
function(sunder_common_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  sunder_exact_floats(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /Zc:preprocessor /Zc:__cplusplus)
  endif()
endfunction()

function(sunder_warnings target)
  if(NOT MSVC)
    # Defs are filled with designated initialisers that leave most fields at their defaults.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wfloat-conversion -Wno-missing-field-initializers)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SUNDER_WARNINGS_AS_ERRORS})
endfunction()

# A module may be linked into a shared library. WebAssembly would only grow larger and slower for it.
set(sunder_relocatable ON)
if(EMSCRIPTEN AND NOT CMAKE_POSITION_INDEPENDENT_CODE)
  set(sunder_relocatable OFF)
endif()

# sunder_library_options(<target> [EXCEPTIONS])
function(sunder_library_options target)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ${sunder_relocatable}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # The linker keeps one copy of an inline function, which might be the game's: see SUNDER_INLINE.
  if(NOT SUNDER_SANITIZE)
    target_compile_definitions(${target} PRIVATE GLM_FORCE_INLINE)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj)
  elseif(NOT ARGN)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC aligns Windows's stack to 16 bytes only, and yet keeps AVX vectors on it.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

# A host builds only the libraries that it links.
function(sunder_build_when_linked target)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT SUNDER_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Once Sunder is installed, another project's library goes by the name Sunder::uses_<package>, which
# SunderConfig.cmake defines.
function(sunder_link target scope)
  foreach(library IN LISTS ARGN)
    if(NOT library MATCHES "^([-_A-Za-z]+)::" OR CMAKE_MATCH_1 STREQUAL "Sunder")
      target_link_libraries(${target} ${scope} ${library})
      continue()
    endif()
    set(package ${CMAKE_MATCH_1})
    target_link_libraries(${target} ${scope} $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:Sunder::uses_${package}>)
    get_target_property(imported ${library} IMPORTED)
    get_target_property(type ${library} TYPE)
    if(imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
      get_target_property(location ${library} LOCATION)
      set_property(GLOBAL APPEND PROPERTY SUNDER_OUTSIDE_PACKAGES ${package})
      set_property(GLOBAL PROPERTY SUNDER_LOCATION_OF_${package} ${location})
    endif()
  endforeach()
endfunction()

# Puts one batch, which is optimised for size, in the place of the sources in a list that have these names or folders.
function(sunder_compile_for_size list)
  list(JOIN ARGN "|" names)
  set(small ${${list}})
  list(FILTER small INCLUDE REGEX "/src/[a-z]+/([a-z]+/)?(${names})(\\.cpp|/[a-z_]+\\.cpp)$")
  list(REMOVE_ITEM ${list} ${small})
  list(TRANSFORM small REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN small "" includes)
  set(batch ${CMAKE_CURRENT_BINARY_DIR}/small.cpp)
  file(CONFIGURE OUTPUT ${batch} CONTENT "${includes}")
  set_source_files_properties(${batch} PROPERTIES COMPILE_OPTIONS -Oz)
  set(${list} ${${list}} ${batch} PARENT_SCOPE)
endfunction()

# sunder_module(<name> [EXCEPTIONS] [PUBLIC <targets>...] [PRIVATE <targets>...] [SMALL <names>...])
#
# Makes Sunder::<name> from every source under the calling folder. EXCEPTIONS is for modules that catch what
# another library throws. SMALL names what a plain cut does not run, which a web page downloads all the same.
function(sunder_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCEPTIONS" "" "PUBLIC;PRIVATE;SMALL")
  set(target sunder_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(EMSCRIPTEN AND arg_SMALL)
    sunder_compile_for_size(sources ${arg_SMALL})
  endif()
  add_library(${target} STATIC ${sources})
  add_library(Sunder::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  sunder_link(${target} PUBLIC ${arg_PUBLIC})
  sunder_link(${target} PRIVATE ${arg_PRIVATE})
  sunder_build_when_linked(${target})
  sunder_common_options(${target})
  sunder_warnings(${target})
  sunder_unity(${target})
  if(arg_EXCEPTIONS)
    sunder_library_options(${target} EXCEPTIONS)
    return()
  endif()
  sunder_library_options(${target})
  # Jolt brings its own instruction set, and some systems have a flag for threads. A header fits only its own flags.
  if("Jolt::Jolt" IN_LIST arg_PRIVATE)
    sunder_precompile(${target} <Jolt/Jolt.h> <Jolt/Physics/PhysicsSystem.h>)
  elseif(NOT "Threads::Threads" IN_LIST arg_PRIVATE)
    sunder_share_header(${target} precompiled_for_modules)
  endif()
endfunction()
