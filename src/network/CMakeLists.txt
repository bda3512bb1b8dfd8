sunder_module(network PUBLIC Sunder::core)
