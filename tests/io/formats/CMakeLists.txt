# Their encoders make the compressed files.
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(WebP CONFIG REQUIRED)
sunder_test(Sunder::io draco::draco meshoptimizer::meshoptimizer WebP::webp)
