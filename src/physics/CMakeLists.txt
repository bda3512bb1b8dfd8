include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)
sunder_module(physics PUBLIC Sunder::mesh PRIVATE Jolt::Jolt)
