# Fails if two headers define a type of one name. That compiles and links, and then one type is given the other's
# destructor, or its vector's code. Run it with `cmake -P`.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)

file(GLOB_RECURSE headers RELATIVE ${root} ${root}/include/*.h ${root}/src/*.h)
foreach(header IN LISTS headers)
  file(READ ${root}/${header} text)
  string(REGEX REPLACE "\nenum class [A-Za-z0-9]+ : [a-z0-9_:]+;" "" text "${text}") # Only declared.
  string(REGEX MATCHALL "\n(namespace [a-z_:]+ {|}  // namespace|(enum class|class|struct) [A-Za-z0-9]+ [:{f])"
    lines "${text}")
  set(scopes)
  foreach(line IN LISTS lines)
    if(line MATCHES "^\nnamespace ([a-z_:]+)")
      list(APPEND scopes ${CMAKE_MATCH_1})
    elseif(line MATCHES "^\n}")
      list(POP_BACK scopes)
    elseif(line MATCHES "(class|struct) ([A-Za-z0-9]+)")
      string(JOIN :: name ${scopes} ${CMAKE_MATCH_2})
      if(DEFINED "home_of_${name}")
        message(SEND_ERROR "${name} is defined in both ${home_of_${name}} and ${header}")
      endif()
      set("home_of_${name}" ${header})
    endif()
  endforeach()
endforeach()
