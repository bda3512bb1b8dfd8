sunder_test(Sunder::scene Sunder::io)
if(UNIX AND NOT APPLE AND NOT SUNDER_SANITIZE)
  # A sanitizer reserves terabytes of address space for itself.
  target_compile_definitions(test_limits PRIVATE SUNDER_CAP_ADDRESS_SPACE)
endif()
