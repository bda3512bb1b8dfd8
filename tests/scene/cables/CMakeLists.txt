if(TARGET Sunder::scene)
  sunder_test(Sunder::scene Sunder::io)
endif()
