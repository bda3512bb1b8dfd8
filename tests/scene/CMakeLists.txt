sunder_test(Sunder::scene Sunder::io)
target_compile_definitions(test_scene PRIVATE SUNDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
