sunder_module(world PUBLIC Sunder::physics Sunder::asset Sunder::glass Sunder::cable Sunder::rig Sunder::network)
