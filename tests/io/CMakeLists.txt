if(TARGET Sunder::io)
  sunder_test(Sunder::io Sunder::fracture)
endif()
