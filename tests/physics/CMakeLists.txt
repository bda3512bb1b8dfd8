if(TARGET Sunder::physics)
  sunder_test(Sunder::physics)
endif()
