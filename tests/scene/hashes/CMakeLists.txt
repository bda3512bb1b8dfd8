if(TARGET Sunder::scene)
  sunder_test(Sunder::scene hwy::hwy)
endif()
