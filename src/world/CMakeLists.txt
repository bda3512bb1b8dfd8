sunder_module(world PUBLIC Sunder::physics $<TARGET_NAME_IF_EXISTS:Sunder::asset> Sunder::glass Sunder::cable Sunder::rig)
