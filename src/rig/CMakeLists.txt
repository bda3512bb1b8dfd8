sunder_module(rig PUBLIC Sunder::mesh)
