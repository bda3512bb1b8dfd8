sunder_test(Sunder::world)
target_include_directories(test_world_feed PRIVATE ${PROJECT_SOURCE_DIR}/examples)
