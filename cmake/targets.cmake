# What every target of the project has in common.

# Floating point that gives the same bits everywhere, and the internal headers under src/.
function(sunder_common_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

function(sunder_warnings target)
  if(NOT MSVC)
    # Defs are filled with designated initialisers that leave most fields at their defaults.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wfloat-conversion -Wno-missing-field-initializers)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SUNDER_WARNINGS_AS_ERRORS})
endfunction()

# sunder_library_options(<target> [EXCEPTIONS])
function(sunder_library_options target)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  if(NOT ARGN AND NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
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

# sunder_module(<name> [EXCEPTIONS] [PUBLIC <targets>...] [PRIVATE <targets>...])
#
# Makes Sunder::<name> from every source under the calling folder. EXCEPTIONS is for modules that catch what
# another library throws.
function(sunder_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCEPTIONS" "" "PUBLIC;PRIVATE")
  set(target sunder_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  add_library(Sunder::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  sunder_link(${target} PUBLIC ${arg_PUBLIC})
  sunder_link(${target} PRIVATE ${arg_PRIVATE})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT SUNDER_INSTALL)
    # A host builds only the modules that it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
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
