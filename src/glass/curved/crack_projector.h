// Cracks a shard of curved glass with a pattern that is drawn on a Chart. Cells are only ever cut along straight
// lines, so they stay convex and go on tiling the surface, however the chart folds.
#pragma once

#include "glass/crack_map.h"
#include "glass/curved/chart.h"

#include <array>
#include <optional>
#include <vector>

namespace sunder {

class CrackProjector {
public:
    /// Divides the shard's cells until the chart is nearly linear in each. `reach` is from the hit to the farthest
    /// glass.
    CrackProjector(CrackMap& map, std::uint32_t first_cell, const GlassSurface::Place& hit, double reach);

    const Chart& chart() const { return chart_; }

    /// Flat glass that covers the shard's image, in one cell.
    CrackMap blank() const;

    /// Cracks the shard wherever its image passes from one cell of `drawing` to another.
    void press(const CrackMap& drawing, std::uint32_t hit);

private:
    using Stroke = std::array<DVec2, 2>;

    /// Where a line crosses an edge: at a share of its length, which is 0 if it passes through its start.
    struct Crossing {
        std::uint32_t edge = 0;
        double share = 0;
    };

    struct Fit {
        DVec3 center{0};
        DVec3 radius{0};   ///< To the farthest corner.
        double error = 0;  ///< Of the chart, if it is taken to be linear, over the distance from the hit.
    };

    Fit fit_of(std::uint32_t cell) const;
    DVec2 image_of(std::uint32_t cell) const;
    void halve(std::uint32_t cell, const DVec3& point, const DVec3& normal);
    void draw(std::uint32_t cell, std::vector<Stroke> strokes);

    /// Where `height(vertex)` changes its sign round a cell, if there is room to cut there.
    template <class Height>
    std::optional<std::array<Crossing, 2>> find_chord(std::uint32_t cell, Height height) const;
    bool has_room(const Crossing& from, const Crossing& to) const;
    DVec3 place_of(const Crossing& crossing) const;
    DVec2 image_of(const Crossing& crossing) const;
    /// The new cell is the last, and follows the old one in its shard.
    void cut(const std::array<Crossing, 2>& chord);

    CrackMap& map_;
    std::uint32_t first_cell_;
    Chart chart_;
    double finest_;              ///< No cell with a smaller radius is divided for the chart's sake.
    double snap_;                ///< A cut that passes this near a vertex goes through it.
    std::vector<DVec2> images_;  ///< For each vertex.
};

}  // namespace sunder
