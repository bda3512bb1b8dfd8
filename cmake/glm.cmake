# GLM is used as headers alone. Some packages ship it without a CMake config.
if(NOT TARGET glm::glm)
  find_package(glm CONFIG QUIET)
endif()
if(NOT TARGET glm::glm)
  find_path(SUNDER_GLM_INCLUDE_DIR glm/vec3.hpp REQUIRED)
  add_library(glm::glm INTERFACE IMPORTED)
  set_target_properties(glm::glm PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${SUNDER_GLM_INCLUDE_DIR}")
endif()
