#include "sunder/structure/bond_graph.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

bool positive(float value) {
    return value > 0 && std::isfinite(value);
}

Status check_pieces(std::span<const GraphPiece> pieces, std::size_t first, std::size_t material_count) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const GraphPiece& piece = pieces[i];
        if (!is_finite(piece.center)) return invalid("the centre of piece ", first + i, " is not finite");
        if (!positive(piece.mass) || !positive(piece.volume)) {
            return invalid("piece ", first + i, " needs a mass and a volume above zero, not ", piece.mass, " and ",
                           piece.volume);
        }
        if (piece.material >= material_count) {
            return invalid("piece ", first + i, " is of material ", piece.material, ", but there are only ",
                           material_count);
        }
    }
    return {};
}

/// Each bond must reach a piece from `first_new` on, so it cannot repeat a bond that was checked before.
Status check_bonds(std::span<const Bond> bonds, std::size_t first_new, std::size_t piece_count) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    pairs.reserve(bonds.size());
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        const Bond& bond = bonds[i];
        const auto [low, high] = std::minmax(bond.a, bond.b);
        if (high >= piece_count) {
            return invalid("bond ", i, " names piece ", high, ", but there are only ", piece_count, " pieces");
        }
        if (low == high) return invalid("bond ", i, " joins piece ", low, " to itself");
        if (high < first_new) return invalid("bond ", i, " reaches none of the new pieces");
        if (!positive(bond.area)) return invalid("bond ", i, " needs an area above zero, not ", bond.area);
        if (!is_finite(bond.center) || !is_finite(bond.normal)) {
            return invalid("the centre or the normal of bond ", i, " is not finite");
        }
        pairs.emplace_back(low, high);
    }
    if (!std::ranges::is_sorted(pairs)) std::ranges::sort(pairs);
    if (const auto twice = std::ranges::adjacent_find(pairs); twice != pairs.end()) {
        return invalid("pieces ", twice->first, " and ", twice->second, " have two bonds; merge them into one");
    }
    return {};
}

Status check_roles(std::span<const BondRole> roles, std::size_t bond_count) {
    if (!roles.empty() && roles.size() != bond_count) {
        return invalid("there are ", roles.size(), " roles for ", bond_count, " bonds");
    }
    if (std::ranges::any_of(roles, [](BondRole role) { return role.grip > Grip::none; })) {
        return invalid("a bond has an unknown grip");
    }
    return {};
}

}  // namespace

Result<BondGraph> BondGraph::create(BondGraphDef def) {
    if (def.roles.empty()) def.roles.resize(def.bonds.size());
    return share(std::make_shared<const BondGraphDef>(std::move(def)));
}

Result<BondGraph> BondGraph::share(std::shared_ptr<const BondGraphDef> shared) {
    if (!shared) return invalid("a bond graph needs a def");
    const BondGraphDef& def = *shared;
    if (def.roles.empty() && !def.bonds.empty()) return create(def);
    if (def.pieces.empty()) return invalid("a bond graph needs at least one piece");
    for (const Material& material : def.materials) SUNDER_TRY(validate(material));
    SUNDER_TRY(check_pieces(def.pieces, 0, def.materials.size()));
    SUNDER_TRY(check_bonds(def.bonds, 0, def.pieces.size()));
    SUNDER_TRY(check_roles(def.roles, def.bonds.size()));
    BondGraph graph;
    graph.def_ = std::move(shared);
    graph.link_from(0);
    return graph;
}

BondGraph::BondGraph(const BondGraph& other)
    : def_(other.def_), runs_(other.runs_), neighbours_(other.neighbours_), highest_seam_(other.highest_seam_) {
    if (other.grown_) def_ = grown_ = std::make_shared<BondGraphDef>(*other.grown_);
}

Status BondGraph::grow(std::span<const GraphPiece> pieces, std::span<const Bond> bonds,
                       std::span<const BondRole> roles) {
    SUNDER_TRY(check_pieces(pieces, piece_count(), def_->materials.size()));
    SUNDER_TRY(check_bonds(bonds, piece_count(), piece_count() + pieces.size()));
    SUNDER_TRY(check_roles(roles, bonds.size()));
    const std::uint32_t first_bond = bond_count();
    if (!grown_) def_ = grown_ = std::make_shared<BondGraphDef>(*def_);
    grown_->pieces.insert(grown_->pieces.end(), pieces.begin(), pieces.end());
    grown_->bonds.insert(grown_->bonds.end(), bonds.begin(), bonds.end());
    grown_->roles.insert(grown_->roles.end(), roles.begin(), roles.end());
    grown_->roles.resize(bond_count());
    link_from(first_bond);
    return {};
}

// The run of each piece that gains neighbours moves to the end of the list, where there is room for them.
void BondGraph::link_from(std::uint32_t first_bond) {
    runs_.resize(piece_count());
    std::vector<std::uint32_t> gained(piece_count());
    for (std::uint32_t i = first_bond; i < bond_count(); ++i) {
        ++gained[bond(i).a];
        ++gained[bond(i).b];
        highest_seam_ = std::max(highest_seam_, role(i).seam);
    }
    if (first_bond == 0) neighbours_.reserve(std::size_t{2} * bond_count());
    for (std::uint32_t i = 0; i < piece_count(); ++i) {
        if (gained[i] == 0) continue;
        const auto first = static_cast<std::uint32_t>(neighbours_.size());
        neighbours_.resize(first + runs_[i].count + gained[i]);
        std::copy_n(neighbours_.begin() + runs_[i].first, runs_[i].count, neighbours_.begin() + first);
        runs_[i].first = first;
    }
    const auto link = [&](std::uint32_t from, Neighbour to) {
        neighbours_[runs_[from].first + runs_[from].count++] = to;
    };
    for (std::uint32_t i = first_bond; i < bond_count(); ++i) {
        link(bond(i).a, {bond(i).b, i});
        link(bond(i).b, {bond(i).a, i});
    }
}

}  // namespace sunder
