# The tests run the command through a POSIX shell.
if(UNIX)
  sunder_test(Sunder::io)
  add_dependencies(test_command sunder)
  target_compile_definitions(test_command PRIVATE SUNDER_COMMAND="$<TARGET_FILE:sunder>")
endif()
