# Epoxy loads OpenGL and EGL at run time, so a program that draws nothing does not need them.
include(${PROJECT_SOURCE_DIR}/cmake/epoxy.cmake)
find_package(Freetype REQUIRED)
sunder_module(render PUBLIC Sunder::mesh PRIVATE epoxy::epoxy Freetype::Freetype ${CMAKE_DL_LIBS})

# The font of captions is compiled in.
find_file(SUNDER_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/TTF REQUIRED)
file(READ ${SUNDER_FONT} font HEX)
string(REGEX REPLACE ".." "0x\\0," font "${font}")
file(CONFIGURE OUTPUT font.inc CONTENT "${font}")
target_include_directories(sunder_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# A RUNPATH, unlike an RPATH, is not handed down to the system's graphics libraries, so they find their own drivers.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(sunder_render INTERFACE LINKER:--enable-new-dtags)
endif()
