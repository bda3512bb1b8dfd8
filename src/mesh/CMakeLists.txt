sunder_module(mesh PUBLIC Sunder::core PRIVATE hwy::hwy
  SMALL contacts conventions cracks doubles editable glue holes hollow outward overlap pillows primitives probe regions
    report sheets sight span_loop swollen tangles transfer two_sided unite walls winding)
