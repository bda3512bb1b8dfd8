find_package(assimp CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_package(WebP CONFIG REQUIRED)

sunder_module(io EXCEPTIONS
  PUBLIC Sunder::asset Sunder::rig $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE assimp::assimp draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer PNG::PNG
    tinyobjloader::tinyobjloader WebP::webpdecoder)
