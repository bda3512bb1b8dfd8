sunder_module(asset PUBLIC Sunder::fracture Sunder::structure Sunder::rig)
