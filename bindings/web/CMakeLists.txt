# The package's two modules. Each is a bare .wasm, which src/bridge/heap.ts runs with none of Emscripten's JavaScript.
find_package(Python3 REQUIRED)
file(GLOB generator_inputs CONFIGURE_DEPENDS generate/*.py ${PROJECT_SOURCE_DIR}/include/sunder/capi/*.h)
add_custom_command(OUTPUT cutting.exports simulation.exports layouts.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py native .
  DEPENDS ${generator_inputs})

function(sunder_web_module name)
  set(target sunder_web_${name})
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.exports)
  add_executable(${target} EXCLUDE_FROM_ALL native/glue.cpp ${CMAKE_CURRENT_BINARY_DIR}/layouts.cpp ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
  sunder_common_options(${target})
  sunder_library_options(${target})
  sunder_warnings(${target})
  target_link_options(${target} PRIVATE --no-entry -sEXPORTED_FUNCTIONS=@${exports} -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=2MB -Wl,--stack-first)
endfunction()

sunder_web_module(simulation)
target_link_libraries(sunder_web_simulation PRIVATE Sunder::c)

# The C library's objects would bring Jolt's constructors with them, so this has its own copy of the few that it needs.
set(cutting_calls context fracture frame handles mesh)
list(TRANSFORM cutting_calls REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/capi/\\0.cpp")
sunder_web_module(cutting ${cutting_calls})
target_link_libraries(sunder_web_cutting PRIVATE Sunder::fracture)
target_compile_options(sunder_web_cutting PRIVATE -Oz)
set_target_properties(sunder_web_cutting PROPERTIES UNITY_BUILD ON)

add_executable(sunder_web_samples EXCLUDE_FROM_ALL native/samples.cpp)
target_link_libraries(sunder_web_samples PRIVATE Sunder::rig)
target_link_options(sunder_web_samples PRIVATE -O0 -sALLOW_MEMORY_GROWTH)
sunder_common_options(sunder_web_samples)
sunder_warnings(sunder_web_samples)
