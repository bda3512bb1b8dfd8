sunder_module(physics PUBLIC Sunder::mesh PRIVATE Jolt::Jolt)

if(EMSCRIPTEN)
  # Emscripten gives 64 kB, and Jolt keeps more than that on the stack while it looks for contacts.
  target_link_options(sunder_physics INTERFACE -sSTACK_SIZE=256KB)
endif()
