sunder_test(Sunder::world Jolt::Jolt)
if(NOT MSVC)
  target_compile_options(test_world_host PRIVATE -fno-rtti)
endif()
