if(NOT TARGET Sunder::physics)
  return()
endif()
sunder_test(Sunder::physics)
