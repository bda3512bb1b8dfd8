sunder_test(Sunder::mesh)
