sunder_test(Sunder::asset)
