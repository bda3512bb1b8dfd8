if(TARGET Sunder::world)
  sunder_benchmark(Sunder::world)
endif()
