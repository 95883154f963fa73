#default { pigment { rgb 1 } }
#declare A = difference { box { -1, 1 } cylinder { -z, z, 0.5 open } plane { y, -0.5 } cutaway_textures }
merge { A prism { conic_sweep cubic_spline 0, 1, 6, v, 0, u, v, 0, u } clipped_by { plane { x, 0.5 } } }
union { triangle { 0, x, y } polygon { 4, 0, u, v, 0 } lathe { 2, u, v } translate max_extent(A) }
