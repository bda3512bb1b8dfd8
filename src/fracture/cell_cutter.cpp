// A restricted Voronoi diagram, after Yan, Lévy, Liu, Sun and Wang, "Isotropic Remeshing with Fast and Exact
// Computation of Restricted Voronoi Diagram" (2009), closed with caps.
//
// Each stage works from signs and names, and checks that they agree with those of the stage before. When they do, the
// result is closed by construction. They can disagree only if a sign was lost to rounding, and then the cell is cut
// again with its faces moved by a few billionths of the solid's size.
#include "fracture/cell_cutter.h"

namespace sunder {

CellCutter::CellCutter(const SolidData& solid, const Diagram& diagram, const Kernels& kernels, const CapStyle& style,
                       double density)
    : solid_(solid),
      diagram_(diagram),
      cell_(kernels),
      skin_(solid, kernels),
      rims_(solid),
      caps_(solid.surface.tolerance() / 2, style.grain),
      lumps_(solid.surface.origin, solid.surface.tolerance(), density),
      writer_(solid.closed.mesh, style),
      detail_writer_(solid.closed.detail, style) {}

std::optional<CellContents> CellCutter::cut(std::uint32_t site) {
    constexpr std::uint32_t most_attempts = 32;
    std::uint32_t attempt = 0;
    while (!build_cell_mesh(site, attempt)) {
        if (++attempt == most_attempts) return std::nullopt;
    }

    CellContents contents;
    if (!cell_mesh_.triangles.empty()) {
        writer_.begin(cell_mesh_, cell_, caps_.axes());
        const bool is_the_cell_itself = !has_skin_ && cell_mesh_.points.size() == cell_.corner_count();
        contents.pieces = lumps_.split(cell_mesh_, writer_, is_the_cell_itself);
        contents.caps = cell_mesh_.caps;
    }
    if (!solid_.closed.detail.empty() && !cell_.empty()) {
        cell_mesh_.clear();
        skin_.add_detail(cell_, cell_mesh_);
        detail_writer_.begin(cell_mesh_, cell_, {});
        contents.detail = detail_writer_.write(cell_mesh_.triangles, DVec3(0));
    }
    return contents;
}

bool CellCutter::build_cell_mesh(std::uint32_t site, std::uint32_t attempt) {
    cell_mesh_.clear();
    if (!diagram_.build(site, attempt, cell_)) return false;
    if (cell_.empty()) return true;
    if (!skin_.add_surface(cell_, cell_mesh_)) return false;
    has_skin_ = !cell_mesh_.triangles.empty();
    return rims_.close(cell_, cell_mesh_) && caps_.add_caps(cell_, cell_mesh_);
}

}  // namespace sunder
