sunder_module(glass PUBLIC Sunder::mesh)
