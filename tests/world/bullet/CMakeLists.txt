find_package(Bullet MODULE REQUIRED)
sunder_test(Sunder::world ${BULLET_LIBRARIES})
target_include_directories(test_world_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_include_directories(test_world_bullet PRIVATE ${PROJECT_SOURCE_DIR}/examples)
