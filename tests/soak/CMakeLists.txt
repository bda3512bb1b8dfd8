if(TARGET Sunder::world)
  sunder_test(Sunder::world)
endif()
