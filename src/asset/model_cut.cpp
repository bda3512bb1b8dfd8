// Sorting a model's triangles by its PartRules.
#include "asset/model_cut.h"

#include "asset/piece_materials.h"
#include "core/errors.h"
#include "fracture/mesh_copier.h"
#include "fracture/near_bonds.h"
#include "fracture/nearest_piece.h"
#include "fracture/shells.h"
#include "mesh/half_edges.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

using TriangleList = std::vector<std::uint32_t>;

Status check_rule(const PartRule& rule) {
    if (rule.role > PartRole::glass) return invalid("there is no such role");
    SUNDER_TRY(require_not_negative("the size of its pieces", rule.piece_size));
    SUNDER_TRY(require_between("the thickness of its glass", rule.glazing.thickness, 0, limits::coordinate));
    return require_between("its jaggedness", rule.jagged.value_or(0), 0, 1);
}

/// The different ways of breaking that the rules name. The first is that of the model as a whole.
class FractureRules {
public:
    explicit FractureRules(std::span<const PartRule> rules) : rules_(rules), ways_(1) {
        for (PartRule way : rules) {
            way.group = way.render_material = std::nullopt;
            of_rule_.push_back(static_cast<std::uint32_t>(std::ranges::find(ways_, way) - ways_.begin()));
            if (of_rule_.back() == ways_.size()) ways_.push_back(way);
        }
    }

    std::size_t size() const { return ways_.size(); }
    const PartRule& operator[](std::size_t way) const { return ways_[way]; }
    std::span<const std::uint32_t> of_rules() const { return of_rule_; }

    std::uint32_t of_triangle(const Mesh& mesh, std::size_t t) const {
        const auto rule = std::ranges::find_if(rules_, [&](const PartRule& one) { return fits(one, mesh, t); });
        return rule == rules_.end() ? 0 : of_rule_[rule - rules_.begin()];
    }

private:
    std::span<const PartRule> rules_;
    std::vector<PartRule> ways_;
    std::vector<std::uint32_t> of_rule_;
};

/// As walls and a roof do that were modelled in one, and as a coat of paint does not.
bool each_encloses_a_share(const std::map<std::uint32_t, TriangleList>& shares, const TriangleList& shell,
                           MeshCopier& copier) {
    double total = 0;
    for (const auto& [way, triangles] : shares) {
        const Result<RepairedMesh> share = repair(copier.extract(triangles));
        if (!share || !share->closed.detail.empty()) return false;
        total += share->report.volume;
    }
    const Result<RepairedMesh> whole = repair(copier.extract(shell));
    return whole && std::abs(total / whole->report.volume - 1) < 0.01;
}

/// For each way, the triangles that break in it.
std::vector<TriangleList> sort_by_way(const Mesh& mesh, const FractureRules& ways) {
    std::vector<TriangleList> sorted(ways.size());
    MeshCopier copier(mesh);
    for (const TriangleList& shell : find_shells(mesh)) {
        std::map<std::uint32_t, TriangleList> shares;
        std::vector<double> areas(ways.size());
        for (const std::uint32_t t : shell) {
            const std::uint32_t way = ways.of_triangle(mesh, t);
            shares[way].push_back(t);
            areas[way] += glm::length(area_normal(mesh.positions, mesh.triangles[t]));
        }
        if (shares.size() > 1 && !each_encloses_a_share(shares, shell, copier)) {
            shares = {{static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin()), shell}};
        }
        for (const auto& [way, triangles] : shares)
            sorted[way].insert(sorted[way].end(), triangles.begin(), triangles.end());
    }
    return sorted;
}

/// Moves the glass into panes. For each triangle that is left, it says whether the glass leaves a hole beside it.
std::vector<bool> take_glass(const Mesh& mesh, const FractureRules& ways, PreparedModel& model,
                             std::vector<bool>& used) {
    std::vector<TriangleList> glass(ways.size());
    std::vector<bool> is_glass(mesh.triangles.size());
    TriangleList rest;
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        const std::uint32_t way = ways.of_triangle(mesh, t);
        is_glass[t] = ways[way].role == PartRole::glass;
        (is_glass[t] ? glass[way] : rest).push_back(t);
    }
    if (rest.size() == mesh.triangles.size()) return std::vector<bool>(rest.size());

    MeshCopier copier(mesh);
    model.unglazed = copier.extract(rest);
    for (std::size_t way = 0; way < ways.size(); ++way) {
        if (glass[way].empty()) continue;
        used[way] = true;
        const Mesh all = copier.extract(glass[way]);
        MeshCopier panes(all);
        for (const TriangleList& pane : find_shells(all))
            model.panes.push_back({panes.extract(pane), 0, ways[way].glazing});
    }

    std::vector<bool> opened(rest.size());
    const std::vector<Triangle> welded = renamed(mesh.triangles, first_equal(mesh.positions));
    EdgeTable(welded, mesh.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
        const auto is_solid = [&](std::uint32_t edge) { return !is_glass[edge / 3]; };
        if (edges.size() < 2 || std::ranges::count_if(edges, is_solid) != 1) return;
        opened[std::ranges::lower_bound(rest, *std::ranges::find_if(edges, is_solid) / 3) - rest.begin()] = true;
    });
    return opened;
}

FractureGroup group_for(const PartRule& way, FractureGroup group) {
    group.whole = way.role == PartRole::unbreakable;
    group.piece_size = way.piece_size;
    if (way.pattern) {
        group.pattern = {.kind = *way.pattern,
                         .pieces = group.pattern.pieces,
                         .seed = group.pattern.seed,
                         .impact = group.pattern.impact};
    }
    if (way.piece_size > 0) group.pattern.sites.clear();
    group.split = way.split.value_or(way.pattern == Pattern::splinters ? Split::parts : group.split);
    group.cut.jagged = way.jagged.value_or(group.cut.jagged);
    return group;
}

Status add_by_rules(const Mesh& mesh, const FractureGroup& usual, const AssetDef& def, PreparedModel& model,
                    Executor* executor) {
    const FractureRules ways(def.part_rules);
    std::vector<bool> used(ways.size());
    const std::vector<bool> opened = take_glass(mesh, ways, model, used);
    const Mesh& solid = model.unglazed ? *model.unglazed : mesh;
    const std::vector<TriangleList> sorted = sort_by_way(solid, ways);
    MeshCopier copier(solid);
    model.kit.groups = {usual};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        if (sorted[way].empty()) continue;
        used[way] = true;
        if (ways[way].role == PartRole::decoration) {
            model.kit.add_decoration(copier.extract(sorted[way]));
            continue;
        }
        // A cap would fill the window, so a shell that has lost its glass gets a wall.
        RepairDef repair = def.repair;
        if (repair.thickness == 0 && std::ranges::any_of(sorted[way], [&](std::uint32_t t) { return opened[t]; }))
            repair.thickness = repair.hollow > 0 ? repair.hollow : usual_gap(bounds(mesh));
        SUNDER_TRY(model.kit.add(copier.extract(sorted[way]), group_for(ways[way], usual), repair, executor));
    }
    for (const std::uint32_t way : ways.of_rules()) model.rules_used.push_back(used[way]);
    if (model.kit.parts.empty() && !model.kit.no_solid)
        return invalid("the rules leave nothing solid to carry the glass and the decoration");
    return {};
}

}  // namespace

Result<PreparedModel> prepare_model(const Mesh& mesh, const PatternDef& pattern, const AssetDef& def,
                                    Executor* executor) {
    SUNDER_TRY(validate(mesh));
    for (std::size_t i = 0; i < def.part_rules.size(); ++i) {
        if (const Status sound = check_rule(def.part_rules[i]); !sound)
            return within(text("part rule ", i), sound.error());
    }
    FractureGroup usual{pattern, def.cut, def.split};
    usual.cut.density = def.material.density;
    usual.cut.inner_material = def.cut.inner_material.value_or(inner_material_of(mesh));

    PreparedModel model{.kit = {.colliders = def.colliders, .gap = def.bond_search.gap}};
    SUNDER_TRY(def.part_rules.empty() ? model.kit.add(mesh, usual, def.repair, executor)
                                      : add_by_rules(mesh, usual, def, model, executor));
    SUNDER_TRY(model.kit.check_solid());
    return model;
}

Result<CutModel> cut_model(const PreparedModel& model, Executor* executor) {
    Result<KitPieces> made = shatter_kit(model.kit, executor);
    SUNDER_TRY(made);
    // The pieces of one lump have no gaps in them, and are cut again just as saves of version 1 expect.
    const float gap = model.kit.bridged_gap();
    CutModel cut{std::move(made->fragments), model.panes, {}, model.kit.repairs.parts > 1 ? gap : 0};
    for (std::uint32_t piece = 0; piece < made->groups.size(); ++piece) {
        if (model.kit.groups[made->groups[piece]].whole) cut.unbreakable.push_back(piece);
    }
    if (cut.panes.empty()) return cut;

    const NearestPiece nearest(cut.fragments.pieces);
    for (AssetPane& pane : cut.panes) {
        // The points that touch a piece count for most, as those of the rim do.
        std::map<std::uint32_t, float> votes;
        for (const auto& [piece, distance] : nearest.to_samples_of(pane.surface)) votes[piece] += 1 / (distance + gap);
        pane.piece = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    }
    return cut;
}

}  // namespace sunder
