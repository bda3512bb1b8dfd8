sunder_test(Sunder::io Sunder::fracture)
