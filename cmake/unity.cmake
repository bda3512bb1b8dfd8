# sunder_unity(<target>)
#
# Compiles the target's sources in batches, as most of the time for one file goes into its headers. By FOLDER, a batch is
# a folder, a share of a large one, or all the small ones: an edit then compiles for some ten seconds. A file's name
# decides its share, so a new file leaves the other batches as they were. By MODULE, a first build is the shortest.
function(sunder_unity target)
  if(NOT SUNDER_UNITY)
    return()
  endif()
  # Relocatable batches let a compiler cache serve several checkouts.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  # GCC takes a source in a batch for a header, in which a member of a file-local type would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    # Highway compiles such a file once for each instruction set, by having it include itself.
    file(STRINGS ${source} includes_itself REGEX "^#include <hwy/foreach_target.h>")
    if(NOT includes_itself)
      sunder_batch_of(${source} batch)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
    endif()
  endforeach()
endfunction()

function(sunder_batch_of source result)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder_name)
  cmake_path(GET source FILENAME name)
  file(GLOB neighbours ${folder}/*.cpp)
  list(LENGTH neighbours count)
  if(SUNDER_UNITY STREQUAL "MODULE" OR count LESS_EQUAL 4)
    set(${result} merged PARENT_SCOPE)
    return()
  endif()
  # Doubling only ever splits a batch, so files that were apart stay apart as a folder grows.
  set(shares 1)
  while(count GREATER 14)
    math(EXPR shares "${shares} * 2")
    math(EXPR count "(${count} + 1) / 2")
  endwhile()
  string(MD5 hash ${name})
  string(SUBSTRING ${hash} 0 4 hash)
  math(EXPR share "0x${hash} % ${shares}")
  set(${result} ${folder_name}_${share} PARENT_SCOPE)
endfunction()
