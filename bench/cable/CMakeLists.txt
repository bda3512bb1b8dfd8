if(SUNDER_WITH_PHYSICS)
  sunder_benchmark(Sunder::world Jolt::Jolt)
endif()
