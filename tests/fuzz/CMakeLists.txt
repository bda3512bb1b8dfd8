if(TARGET sunder_fuzz_targets)
  sunder_test(sunder_fuzz_targets)
endif()
