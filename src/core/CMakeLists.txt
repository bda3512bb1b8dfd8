sunder_module(core PUBLIC ${sunder_glm} PRIVATE Threads::Threads)
