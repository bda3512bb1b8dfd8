#include "fracture/cap_pairs.h"

#include "core/prefetch.h"

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

/// The cap of the other cell that is most like `cap` in place and size. Two cells measure one face a rounding apart.
const Cap* other_side(const Cap& cap, std::uint32_t cell, const CellContents& other) {
    const Cap* best = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const Cap& candidate : other.caps) {
        if (candidate.neighbour != cell) continue;
        const double difference = length_squared(candidate.center - cap.center) + std::abs(candidate.area - cap.area);
        if (difference < least) {
            least = difference;
            best = &candidate;
        }
    }
    return best;
}

}  // namespace

void add_face_to(Bond& bond, const Bond& more) {
    const float area = bond.area + more.area;
    const Vec3 apart = more.center - bond.center;
    const Vec3 weighted = apart * (bond.area * (more.area / area));
    bond.section += more.section + Mat3(weighted * apart.x, weighted * apart.y, weighted * apart.z);
    bond.center += apart * (more.area / area);
    bond.area = area;
}

std::vector<CapPair> pair_caps(std::span<const CellContents> cells) {
    std::size_t caps = 0;
    for (const CellContents& cell : cells) caps += cell.caps.size();
    std::vector<CapPair> pairs;
    pairs.reserve(caps / 2);
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
        for (const Cap& cap : cells[cell].caps) {
            if (cap.neighbour > cell) prefetch_lists(cells[cap.neighbour].caps);
        }
        for (const Cap& cap : cells[cell].caps) {
            if (cap.neighbour < cell) continue;
            if (const Cap* upper = other_side(cap, cell, cells[cap.neighbour])) pairs.push_back({cell, &cap, upper});
        }
    }
    return pairs;
}

std::vector<Bond> make_bonds(std::span<const CapPair> pairs, std::span<const std::uint32_t> first_piece,
                             const DVec3& origin) {
    std::vector<Bond> bonds;
    bonds.reserve(pairs.size());
    std::vector<std::tuple<std::uint32_t, std::uint32_t, const Cap*>> of_cell;
    for (std::size_t next = 0; next < pairs.size();) {
        of_cell.clear();
        for (const std::uint32_t cell = pairs[next].cell; next < pairs.size() && pairs[next].cell == cell; ++next) {
            const CapPair& pair = pairs[next];
            of_cell.emplace_back(first_piece[cell] + pair.lower->piece,
                                 first_piece[pair.lower->neighbour] + pair.upper->piece, pair.lower);
        }
        // The caps are all in one array, so their addresses order them the same on every run.
        std::ranges::sort(of_cell);
        for (const auto& [a, b, cap] : of_cell) {
            const Bond bond{a, b, static_cast<float>(cap->area), Vec3(origin + cap->center), cap->normal, cap->section};
            if (!(bond.area > 0)) continue;
            if (!bonds.empty() && bonds.back().a == a && bonds.back().b == b) {
                add_face_to(bonds.back(), bond);
            } else {
                bonds.push_back(bond);
            }
        }
    }
    return bonds;
}

}  // namespace sunder
