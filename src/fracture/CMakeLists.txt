sunder_module(fracture PUBLIC Sunder::mesh PRIVATE hwy::hwy
  SMALL crumbs details face_refiner faces fuse jagged jobs kit kit_parts near_bonds nearest_piece ordered_sites
    oriented_box overlaps presets roughen shells site_placer solid)
