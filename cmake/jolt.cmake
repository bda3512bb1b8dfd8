# Finds Jolt, unless the project that holds Sunder has a target for it already. That one is used as it is.
if(TARGET Jolt AND NOT TARGET Jolt::Jolt)
  add_library(Jolt::Jolt ALIAS Jolt)
endif()
if(NOT TARGET Jolt::Jolt)
  find_package(Jolt CONFIG ${sunder_required} GLOBAL)
  if(NOT Jolt_FOUND)
    return()
  endif()

  # An installed Distribution build has no profiler, debug renderer or asserts, but its target turns them on by the
  # configuration of whoever uses it, and linking then fails.
  get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
  endif()
endif()
