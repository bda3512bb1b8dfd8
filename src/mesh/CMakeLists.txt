sunder_module(mesh PUBLIC Sunder::core PRIVATE hwy::hwy
  SMALL back_faces contacts conventions cracks duplicate_faces editable glue holes hollow outward overlap
    perturbed_surface primitives probe regions report self_intersections sheets span_loop transfer two_sided unite
    visibility walls winding)
