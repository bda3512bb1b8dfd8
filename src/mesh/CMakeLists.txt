sunder_module(mesh PUBLIC Sunder::core PRIVATE hwy::hwy
  SMALL attributes back_faces blast clipped_solid contacts conventions cracks crossings duplicate_faces editable glue
    holes hollow material mesh_edits outward overlap perturbed_surface primitives probe regions report
    self_intersections sheets span_loop transfer two_sided unite visibility walls winding)
