sunder_module(core PUBLIC glm::glm PRIVATE Threads::Threads)
