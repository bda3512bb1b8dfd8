# OpenGL and EGL are loaded at run time, so that a program that draws nothing pays nothing. Only headers are needed.
find_path(SUNDER_GL_INCLUDE_DIR GL/glcorearb.h REQUIRED)
find_path(SUNDER_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

sunder_module(render PUBLIC Sunder::mesh PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(sunder_render SYSTEM PRIVATE ${SUNDER_GL_INCLUDE_DIR} ${SUNDER_EGL_INCLUDE_DIR})

# The software driver that came with the headers, for machines that have none of their own.
get_filename_component(prefix ${SUNDER_EGL_INCLUDE_DIR} DIRECTORY)
set_source_files_properties(offscreen_context.cpp PROPERTIES COMPILE_DEFINITIONS SUNDER_EGL_PREFIX="${prefix}")

# A RUNPATH, unlike an RPATH, is not handed down to the system's graphics libraries, so they find their own drivers.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(sunder_render INTERFACE LINKER:--enable-new-dtags)
endif()
