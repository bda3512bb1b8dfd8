#pragma once

#include "sunder/asset/wreck.h"

#include <map>
#include <tuple>

namespace sunder {

/// The unbroken run of solid along a line through the centre of a piece.
struct Chord {
    float front = 0;       ///< Metres from where the line enters it to that centre.
    float areal_mass = 0;  ///< kg/m²: its length times its density.
    Vec3 inward{0};        ///< Square to the surface where it enters.
};

/// It passes only through the piece's own island, and is followed no further once it has `enough` mass. `way` is of
/// unit length.
Chord chord_through(const Wreck& wreck, std::uint32_t piece, const Vec3& way, float enough = infinity);

/// Chords through all the pieces of a wreck. In a thick solid of very many, a long one serves the buried pieces in
/// its cell of a grid, or their cost would grow faster than the count of pieces.
class Chords {
public:
    explicit Chords(const Wreck& wreck);

    /// As chord_through().
    Chord through(std::uint32_t piece, const Vec3& way, float enough = infinity);

private:
    using Cell = std::tuple<std::uint32_t, float, float, float>;  ///< An island, and a place in the grid.

    struct Known {
        Chord chord;
        Vec3 center{0};
        Vec3 way{0};
        bool complete = false;
    };

    const Wreck& wreck_;
    float cell_size_ = 0;  ///< Zero unless there are very many pieces.
    std::multimap<Cell, Known> known_;
};

}  // namespace sunder
