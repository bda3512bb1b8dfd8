if(TARGET Sunder::physics)
  sunder_benchmark(Sunder::physics Sunder::fracture)
endif()
