# Fails unless LIBRARY exports the functions that the C headers declare and nothing else, and the program TESTS uses each
# of them. Run it with `cmake -P`.
file(GLOB headers ${CMAKE_CURRENT_LIST_DIR}/../../include/sunder/capi/*.h)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nSUNDER_API [^(]+" functions "${text}")
  list(TRANSFORM functions REPLACE ".*[ \n]" "")
  list(APPEND declared ${functions})
endforeach()

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${declared})
if(missing OR exported OR NOT declared)
  message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${exported}")
endif()

execute_process(COMMAND ${NM} --dynamic --undefined-only ${TESTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "sunder_[a-z0-9_]+" called "${symbols}")
list(REMOVE_ITEM declared ${called})
if(declared)
  message(FATAL_ERROR "No test in tests/capi calls: ${declared}")
endif()
