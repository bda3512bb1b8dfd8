find_package(assimp CONFIG REQUIRED)
sunder_test(Sunder::io assimp::assimp)
