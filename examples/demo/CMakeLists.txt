add_executable(sunder_demo main.cpp vase.cpp)
sunder_common_options(sunder_demo)
sunder_warnings(sunder_demo)
target_link_libraries(sunder_demo PRIVATE Sunder::fracture Sunder::io Sunder::render)
