# Fails unless the programs FIRST and SECOND print the same twelve pieces. Run it with `cmake -P`.
execute_process(COMMAND ${FIRST} OUTPUT_VARIABLE first COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SECOND} OUTPUT_VARIABLE second COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "kg at" pieces "${first}")
list(LENGTH pieces count)
if(NOT count EQUAL 12 OR NOT first STREQUAL second)
  message(FATAL_ERROR "${FIRST} printed\n${first}\nand ${SECOND} printed\n${second}")
endif()
