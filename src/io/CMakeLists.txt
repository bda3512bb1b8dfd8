find_package(assimp CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)

sunder_module(io EXCEPTIONS
  PUBLIC Sunder::asset Sunder::rig $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE assimp::assimp libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer PNG::PNG)
