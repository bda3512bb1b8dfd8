if(NOT TARGET Sunder::world)
  return()
endif()
sunder_module(scene PUBLIC Sunder::world PRIVATE Sunder::io)
