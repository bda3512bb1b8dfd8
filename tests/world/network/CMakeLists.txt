sunder_test(Sunder::world)
target_compile_definitions(test_world_network PRIVATE SUNDER_THIS_PROGRAM="$<TARGET_FILE:test_world_network>")
