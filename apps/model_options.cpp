#include "model_options.h"

#include "core/errors.h"
#include "io/sites_file.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

Status take_scale(const std::string& value, DVec3& scale) {
    const bool is_one = value.find(',') == std::string::npos;
    SUNDER_TRY(parse_vector(value, {&scale[0], is_one ? 1U : 3U}));
    if (is_one) scale = DVec3(scale.x);
    return scale.x * scale.y * scale.z != 0 ? Status() : invalid("a scale must not be zero");
}

Status take_pieces(const std::string& value, PatternDef& pattern) {
    const auto commas = std::ranges::count(value, ',');
    if (commas != 0 && commas != 2) return invalid("expected one count, or three as 4,3,2, not ", quoted_text(value));
    std::string_view rest = value;
    std::uint64_t total = 1;
    pattern.counts = {};
    for (int axis = 0; axis <= commas; ++axis) {
        const Result<std::uint64_t> count = parse_whole(std::string(take_until(rest, ',')), 1, limits::pieces);
        SUNDER_TRY(count);
        if (commas > 0) pattern.counts[axis] = static_cast<std::uint32_t>(*count);
        total *= *count;
    }
    if (total > limits::pieces) return invalid("that is ", total, " pieces; the limit is ", limits::pieces);
    pattern.pieces = static_cast<std::uint32_t>(total);
    return {};
}

}  // namespace

void declare_model_def(Options& options, ModelDef& model) {
    options.add("--scale", "S|X,Y,Z", "Scale the model first. Points in other options are in its scaled space",
                [&model](const std::string& value) { return take_scale(value, model.scale); });
    const auto take_nodes = [&model](const std::string& value) {
        for (std::string_view rest = value; !rest.empty();) model.nodes.emplace_back(trimmed(take_until(rest, ',')));
        return Status();
    };
    options
        .add("--nodes,--node", "A,B", "Read only these nodes and what is under them; * stands for any text", take_nodes)
        .repeatable();
    options.text("--root", "FOLDER", model.root, "Let the model take textures and buffers from under this folder too");
}

void ModelOptions::declare(Options& options) {
    options.start_group("Model");
    options.input("MODEL", path, "A glTF, GLB, OBJ, STL, PLY or FBX file");
    declare_model_def(options, model);
    options.number("--thickness", "T", repair.thickness, 1e-9, 1e6, "Give open surfaces a wall behind them, in metres");
    options.number("--hollow", "T", hollow, 0, 1e6, "Leave only a wall inside the surface, in metres");
    options.number("--floors", "S", floors, 0, 1e6, "Put floors in the hollow, this many metres apart");
    options.flag("--strict", repair.strict, "Refuse a model that needs repair");
}

RepairDef ModelOptions::repair_for(const Model& loaded) const {
    RepairDef def = with_looks(repair, loaded.palette);
    def.hollow = hollow.value_or(0);
    def.floors = floors.value_or(0);
    return def;
}

Result<Model> ModelOptions::load(bool decode_textures) const {
    ModelDef def = model;
    def.decode_textures = decode_textures;
    return load_model(path, def);
}

Error ModelOptions::explain(Error error) const {
    const auto mentions = [&](std::string_view word) { return error.message.find(word) != std::string::npos; };
    if (mentions("thickness") && !mentions("--thickness")) error.message += " (the option is --thickness)";
    if (mentions("strict") && !mentions("--strict")) error.message += " (the option is --strict)";
    return within(path, std::move(error));
}

void PatternOptions::declare(Options& options) {
    std::vector<std::string> names;
    for (int k = 0; k <= static_cast<int>(Pattern::bricks); ++k) names.emplace_back(name_of(static_cast<Pattern>(k)));

    options.start_group("Pattern");
    options.add("--pieces", "N|X,Y,Z", "Sites to place (default 50), or the cells of a grid along each axis",
                [this](const std::string& value) {
                    has_pieces = true;
                    return take_pieces(value, pattern);
                });
    options.choice("--pattern", kind, names, "Where the sites go");
    options.vector("--impact", "X,Y,Z", pattern.impact,
                   "The point that was struck. Alone, it chooses the impact pattern");
    options.number("--radius", "R", pattern.radius, 0, limits::coordinate,
                   "Of the fine zone round the impact or a cluster");
    options.vector("--axis", "X,Y,Z", pattern.axis, "The direction of radial, splinters and slabs");
    options.number("--stretch", "K", stretch, 1, 1000, "How many times longer than wide a splinter is (default 6)");
    options.number("--clusters", "N", pattern.clusters, 1, limits::pieces, "Patches of small pieces (default 4)");
    options.text("--sites", "FILE", sites_path, "Your own sites, three numbers a line, in place of a pattern");
}

Status PatternOptions::load_sites() {
    if (sites_path.empty()) return {};
    Result<std::vector<DVec3>> sites = sunder::load_sites(sites_path);
    SUNDER_TRY(sites);
    pattern.sites = *std::move(sites);
    return {};
}

PatternDef PatternOptions::def_for(const Model& model, const PatternDef& usual) const {
    PatternDef def = pattern;
    def.kind = kind.value_or(def.counts[0] > 0 ? Pattern::grid : def.impact ? Pattern::impact : usual.kind);
    def.stretch = stretch.value_or(usual.stretch);
    if (!has_pieces) def.pieces = usual.pieces;
    def.seed = usual.seed;
    if (def.impact) *def.impact -= model.origin;
    for (DVec3& site : def.sites) site -= model.origin;
    return def;
}

void CutOptions::declare(Options& options) {
    options.start_group("Pieces");
    options.add(
        "--material", "NAME",
        "Sets the density and the look of cut faces: stone (default), concrete, brick, ceramic, wood, glass, steel",
        [this](const std::string& value) -> Status {
            const Result<Material> named = built_in_material(value);
            SUNDER_TRY(named);
            material = *named;
            return {};
        });
    options.number("--density", "D", density, 1e-3, 1e6, "In kg/m³, in place of the material's");
    options.number("--roughness", "R", roughness, 0, 1, "Bumps on cut faces, from 0 (default: flat) to 1");
    options.number("--jagged", "J", jagged, 0, 1,
                   "How far cracks wander on the outside, from 0 (default: straight) to 1");
    options.number("--uv-scale", "K", uv_scale, 1e-9, 1e9,
                   "Repeats of the inner texture in a metre (default: to suit the model)");
    options.number("--max-hulls", "N", max_hulls, 1, 256, "Convex hulls for each piece (default 8, or 32 if hollow)");
    options.number("--max-points", "N", colliders.max_points, 8, 255,
                   text("Points in each hull (default ", colliders.max_points, ")"));
}

void CutOptions::apply(const Aabb& bounds, AssetDef& def) const {
    def.material = material.value_or(def.material);
    def.material.density = density.value_or(def.material.density);
    def.colliders = colliders;
    def.cut.density = def.material.density;
    def.cut.roughness = roughness.value_or(def.cut.roughness);
    def.cut.jagged = jagged.value_or(def.cut.jagged);
    // From two to four repeats across the model.
    const float size = glm::length(bounds.size());
    def.cut.uv_scale = uv_scale.value_or(size > 0 ? std::ldexp(2.0F, -std::ilogb(size)) : 1);
}

}  // namespace sunder
