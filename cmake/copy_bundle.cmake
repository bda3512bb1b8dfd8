# Runs during installation, with the variables of bundle.cmake. Copies each shared library that is needed from the
# environment, and the licence of each package that gave a library or a compiled-in header.
cmake_policy(VERSION 3.25...4.4)

# The C library and the graphics stack must be the user's own, or their drivers do not load.
set(left_to_the_system "^(ld-linux|lib(c|m|dl|rt|pthread|GL|GLX|GLdispatch|EGL|OpenGL|X11|xcb)\\.so)")

function(add_dependencies_of)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${ARGN} DIRECTORIES ${environment}/lib
    PRE_EXCLUDE_REGEXES ${left_to_the_system} RESOLVED_DEPENDENCIES_VAR found CONFLICTING_DEPENDENCIES_PREFIX twice)
  list(TRANSFORM twice_FILENAMES PREPEND ${environment}/lib/)
  set(libraries ${libraries} ${found} ${twice_FILENAMES} PARENT_SCOPE)
endfunction()

function(install_licence record)
  file(READ ${record} package)
  foreach(key name version build license)
    string(JSON ${key} GET "${package}" ${key})
  endforeach()
  string(JSON unpacked ERROR_VARIABLE unknown GET "${package}" extracted_package_dir)
  file(GLOB texts ${unpacked}/info/licenses/*)
  string(REGEX MATCHALL "\"share/licenses/[^\"]+" own "${package}")
  list(TRANSFORM own REPLACE "^\"" ${environment}/)
  if(NOT texts AND NOT own)
    message(WARNING "The licence of ${name} is no longer in conda's cache: add it before you pass these files on.")
  endif()
  if(license MATCHES "^GPL-3" AND EXISTS /usr/share/common-licenses/GPL-3)
    list(APPEND texts /usr/share/common-licenses/GPL-3) # GCC's packages hold only the exception to it.
  endif()
  file(INSTALL ${texts} ${own} DESTINATION ${CMAKE_INSTALL_PREFIX}/${licence_dir}/${name})
  string(APPEND notice "${name} ${version} (build ${build}): ${license}\n")
  return(PROPAGATE notice CMAKE_INSTALL_MANIFEST_FILES)
endfunction()

add_dependencies_of(${binaries} ${libraries})
# conda-forge's Dear ImGui is linked to an SDL 2 that opens SDL 3 as it loads.
if(libraries MATCHES "libSDL2" AND EXISTS ${environment}/lib/libSDL3.so.0)
  list(APPEND libraries ${environment}/lib/libSDL3.so.0)
  add_dependencies_of(${environment}/lib/libSDL3.so.0)
endif()

set(taken ${headers})
foreach(library IN LISTS libraries)
  file(REAL_PATH ${library} real)
  cmake_path(IS_PREFIX environment ${real} is_ours)
  if(is_ours)
    # With every name that it goes by.
    string(REGEX REPLACE "\\.so.*" ".so" plain ${real})
    file(GLOB names ${plain}*)
    list(FILTER names INCLUDE REGEX "\\.so[.0-9]*(-rc[.0-9]*)?$")
    file(INSTALL ${names} DESTINATION ${CMAKE_INSTALL_PREFIX}/${library_dir} USE_SOURCE_PERMISSIONS)
    cmake_path(RELATIVE_PATH real BASE_DIRECTORY ${environment})
    list(APPEND taken ${real})
  endif()
endforeach()
list(REMOVE_DUPLICATES taken)
list(TRANSFORM taken REPLACE "[+.]" "\\\\\\0")
list(JOIN taken "|" any_taken)

set(notice "Sunder comes with these conda packages, unchanged. Their recipes name their sources.\n\n")
file(GLOB records ${environment}/conda-meta/*.json)
foreach(record IN LISTS records)
  file(STRINGS ${record} owns REGEX "\"(${any_taken})\"" LIMIT_COUNT 1)
  if(record MATCHES "/libfreetype6-") # Its licence is in the package of its headers.
    file(GLOB record ${environment}/conda-meta/freetype-*.json)
  endif()
  if(owns)
    install_licence(${record})
  endif()
endforeach()
file(WRITE ${scratch}/NOTICE "${notice}")
file(INSTALL ${scratch}/NOTICE DESTINATION ${CMAKE_INSTALL_PREFIX}/${licence_dir})
