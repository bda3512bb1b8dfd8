sunder_test(Sunder::rig)
