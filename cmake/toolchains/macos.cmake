# macOS on ARM64, from another system, by the Zig that is on PATH. On a Mac no toolchain file is needed.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)

# CMake wants each tool to be one program.
function(zig_tool variable name)
  set(script ${CMAKE_BINARY_DIR}/zig/${name})
  if(NOT ${variable})
    list(JOIN ARGN " " options)
    file(WRITE ${script} "#!/bin/sh\nexec zig ${name} ${options} \"$@\"\n")
    file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(${variable} ${script} CACHE FILEPATH "")
  endif()
endfunction()
# Unless it is told not to, Zig adds debug information, and a sanitizer when it does not optimise.
zig_tool(CMAKE_C_COMPILER cc -target aarch64-macos -g0 -fno-sanitize=undefined)
zig_tool(CMAKE_CXX_COMPILER c++ -target aarch64-macos -g0 -fno-sanitize=undefined)
zig_tool(CMAKE_AR ar)
zig_tool(CMAKE_RANLIB ranlib)
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "Zig has none")
include(${CMAKE_CURRENT_LIST_DIR}/no_host_libraries.cmake)
