# Precompiled headers, if SUNDER_PRECOMPILE asks for them. They hold only other people's headers, which never change.

# sunder_precompile(<target> [<more headers>...])
function(sunder_precompile target)
  if(SUNDER_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
      <numeric> <optional> <span> <string> <unordered_map> <variant> <vector> <glm/ext/quaternion_common.hpp>
      <glm/ext/quaternion_float.hpp> <glm/geometric.hpp> <glm/matrix.hpp> ${ARGN})
  endif()
endfunction()

# sunder_shared_header(<name> [<more headers>...])
#
# Makes a target that only precompiles. Give it the options of the targets that will share its header.
function(sunder_shared_header name)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${name} PRIVATE ${sunder_glm})
  sunder_common_options(${name})
  sunder_precompile(${name} ${ARGN})
endfunction()

function(sunder_share_header target name)
  if(SUNDER_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()
