sunder_module(scene PUBLIC Sunder::world PRIVATE Sunder::io)
