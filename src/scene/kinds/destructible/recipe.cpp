#include "scene/kinds/destructible/recipe.h"

#include "core/errors.h"
#include "mesh/hollow/hollow.h"
#include "scene/kinds/destructible/cooked.h"
#include "sunder/asset/presets.h"
#include "sunder/core/limits.h"
#include "sunder/io/cooked_file.h"
#include "sunder/io/looks.h"

#include <algorithm>

namespace sunder {
namespace {

/// It comes first, so that the other keys override it.
void read_preset(const JsonField& keys, const SceneNames& terms, AssetRecipe& recipe) {
    const std::optional<std::size_t> index =
        keys["preset"]
            .help("Changes the defaults of the material, the pattern and the walls.")
            .otherwise("none")
            .choice(preset_names());
    if (!index) return;
    recipe.preset = {static_cast<Preset>(*index), static_cast<bool>(keys["hollow"]), static_cast<bool>(keys["floors"])};
    keys.check(apply_preset(recipe.preset->preset, {Vec3(0), Vec3(1)}, recipe.pattern, recipe.def));
    if (!keys["material"])
        recipe.common.material = *std::ranges::find(terms.materials, recipe.def.material.name, &Material::name);
    recipe.def.repair = {};
}

void read_pattern(const JsonField& keys, PatternDef& pattern) {
    if (keys["impact"]
            .help("Where pieces are smallest, in its own space. It makes `impact` the default pattern.", "m")
            .otherwise("the middle")
            .read(pattern.impact))
        pattern.kind = Pattern::impact;
    if (const JsonField pieces =
            keys["pieces"].help("How many to cut. Three counts give a grid, or with that pattern bricks.");
        pieces.is_array()) {
        pattern.kind = Pattern::grid;
        if (pieces.read(pattern.counts) && std::ranges::count(pattern.counts, 0U) > 0) {
            pieces.expected("three counts above zero");
        }
    } else {
        pieces.read_between(pattern.pieces, 1, limits::pieces);
    }
    keys["pattern"]
        .help("How the pieces are laid out.")
        .read_choice(pattern.kind,
                     {"uniform", "impact", "clustered", "radial", "splinters", "slabs", "grid", "bricks"});
    if (pattern.counts[0] > 0 && pattern.kind != Pattern::grid && pattern.kind != Pattern::bricks) {
        keys["pieces"].expected("one count, as only the grid and bricks patterns take three");
    }
    keys["radius"]
        .help("Of the fine zone round `impact` or a cluster. Zero follows its size.", "m")
        .read_between(pattern.radius, 0, limits::coordinate);
    keys["axis"]
        .help("Of the `radial`, `splinters` and `slabs` patterns.")
        .otherwise("its shortest side for `radial`, and else its longest")
        .read(pattern.axis);
    keys["stretch"].help("How many times longer than wide a splinter is.").read_between(pattern.stretch, 1, 1000);
    keys["clusters"]
        .help("How many patches the `clustered` pattern has.")
        .read_between(pattern.clusters, 1, limits::pieces);
    keys["sites"]
        .help("Your own sites, in place of a pattern. Each gets what is nearest to it.", "m")
        .read(pattern.sites);
}

void read_bonds(const JsonField& keys, AssetDef& def) {
    keys["by"]
        .help("How pre-cut pieces are found to touch.")
        .read_choice(def.bond_search.by, {"shared_area", "bounding_box"});
    keys["gap"]
        .help(
            "The widest that is bridged. Zero is a hundredth of the model's diagonal between its parts, and a fiftieth "
            "of the smaller one's size between pre-cut pieces.",
            "m")
        .read_not_negative(def.bond_search.gap);
    keys["least_area"].help("Smaller faces do not hold.", "m²").read_not_negative(def.bond_filter.least_area);
    keys["least_size"].help("Smaller pieces are not held.", "m").read_not_negative(def.bond_filter.least_size);
    keys["keep_percent"]
        .help("The share of the other bonds that hold, chosen by the seed.", "%")
        .read_between(def.bond_filter.keep_percent, 0, 100);
}

void read_clustering(const JsonField& keys, ClusterDef& def) {
    keys["by"].help("What draws pieces into one cluster.").read_choice(def.by, {"shared_area", "proximity"});
    if (keys["levels"]) def.levels.emplace();
    for (const JsonField& item :
         keys["levels"].help("The finest first.").otherwise("each has an eighth of the count before it").items()) {
        ClusterLevel& level = def.levels->emplace_back();
        item["count"].help("How many clusters it has.").required().read_between(level.count, 1, limits::pieces);
        item["demolishable"].help("If not, nothing inside these clusters ever breaks.").read(level.demolishable);
    }
}

std::uint16_t add_look(Palette& palette, RenderMaterial look) {
    palette.push_back(std::move(look));
    return static_cast<std::uint16_t>(palette.size() - 1);
}

/// A shape with no colour of its own gets the look of the material, or the glass, that a rule makes it of.
Status dress_shapes(const AssetRecipe& recipe, Model& model) {
    for (const NamedRule& rule : recipe.rules) {
        const bool is_glass = rule.part && rule.part->role == PartRole::glass;
        if (rule.node.empty() || !rule.render_material.empty() || (!rule.material && !is_glass)) continue;
        const auto nodes = find_nodes(model, rule.node);
        SUNDER_TRY(nodes);
        const std::uint16_t look = add_look(model.palette, outer_look(is_glass ? "glass" : rule.material->name));
        for (const std::uint16_t node : *nodes) {
            Mesh& mesh = model.nodes[node].mesh;
            if (!recipe.form.colors.contains(node)) mesh.materials.assign(mesh.triangles.size(), look);
        }
    }
    return {};
}

/// The flat details of a piece that `sunder shatter` wrote go back into it.
Result<std::vector<PrecutPiece>> precut_pieces(const AssetRecipe& recipe, Model model) {
    std::vector<bool> anchored(model.nodes.size());
    for (const std::string& name : recipe.anchored_nodes) {
        const auto found = find_nodes(model, name);
        SUNDER_TRY(found);
        for (const std::uint16_t node : *found) anchored[node] = true;
    }
    std::vector<PrecutPiece> pieces;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        Mesh& mesh = model.nodes[i].mesh;
        mesh.groups.assign(mesh.triangles.size(), static_cast<std::uint16_t>(i));
        if (i > 0 && model.nodes[i].name == model.nodes[i - 1].name + "_detail") {
            append(pieces.back().mesh, mesh);
        } else {
            pieces.push_back({.mesh = std::move(mesh), .anchored = anchored[i]});
        }
    }
    return pieces;
}

/// From two to four repeats of the inner texture across a small model, and one in a metre of a large one.
float suited_uv_scale(const Model& model) {
    Aabb box;
    for (const ModelNode& node : model.nodes) box.include(bounds(node.mesh));
    const float size = glm::length(box.size());
    return size > 0 ? std::max(std::ldexp(2.0F, -std::ilogb(size)), 1.0F) : 1;
}

}  // namespace

AssetRecipe read_recipe(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    AssetRecipe recipe{common, read_geometry(keys, terms), {.seed = common.seed}};
    read_preset(keys, terms, recipe);
    read_pattern(keys, recipe.pattern);
    AssetDef& def = recipe.def;
    def.material = recipe.common.material;
    keys["split"]
        .help("With `parts`, each connected shell is cut by itself.")
        .read_choice(def.split, {"none", "parts"});
    keys["jagged"].help("How far cracks wander where they meet the outside.").read_between(def.cut.jagged, 0, 1);
    def.cut.seed = def.bond_filter.seed = common.seed;
    keys["thickness"]
        .help("Open surfaces get a wall this thick behind them.", "m")
        .otherwise("holes are capped")
        .read_positive(def.repair.thickness);
    keys["hollow"]
        .help("Leaves only a wall this thick inside the surface. Zero keeps it solid.", "m")
        .read_not_negative(def.repair.hollow);
    keys["floors"].help("Gives a hollow floors this far apart.", "m").read_not_negative(def.repair.floors);
    keys["strict"].help("A mesh that needs any repair is an error.").read(def.repair.strict);
    keys["roughness"].help("Of the bumps on cut faces.").read_between(def.cut.roughness, 0, 1);
    if (float scale = 1; keys["uv_scale"]
                             .help("Repeats of the inner texture.", "1/m")
                             .otherwise("two to four across a small model, and one in a metre of a large one")
                             .read_positive(scale))
        recipe.uv_scale = scale;
    if (def.repair.hollow > 0) def.colliders.max_hulls = hollow_max_hulls;
    keys["max_hulls"]
        .help("Convex hulls for each piece. The default is 32 with `hollow`.")
        .read_between(def.colliders.max_hulls, 1, 256);
    keys["max_points"].help("In each hull.").read_between(def.colliders.max_points, 8, 255);
    read_bonds(keys["bonds"].help("Which pieces hold together."), def);
    read_clustering(keys["clustering"].help("Groups of pieces that come loose as one."), def.clusters);
    keys["precut"]
        .help("Each node of the model, or each entry of `shape`, is one piece. Shapes are named `shape_<n>`.")
        .read(recipe.precut);
    for (const JsonField& item :
         keys["material_rules"]
             .help("What some of its triangles are made of, and how they break. The first rule that fits counts.")
             .items()) {
        if (recipe.rules.emplace_back(read_rule(item, terms)).part && recipe.precut)
            item.refuse(invalid("pre-cut pieces are not shattered; give the rule only a \"material\""));
    }
    if (recipe.precut) def.split = Split::none;
    if (keys["anchored_nodes"]
            .help("Names of pre-cut pieces that never yield. `*` stands for any text.")
            .read(recipe.anchored_nodes) &&
        !recipe.precut) {
        keys["anchored_nodes"].refuse(invalid("only pre-cut pieces are nodes; set \"precut\", or use \"anchors\""));
    }
    if (recipe.precut && (keys["pieces"] || keys["pattern"] || keys["split"])) {
        keys["precut"].refuse(
            invalid("pre-cut pieces are not shattered; leave out \"pieces\", \"pattern\" and \"split\""));
    }
    if (is_cooked_path(recipe.form.model_path)) recipe.cooked = read_cooked_keys(keys, common);
    return recipe;
}

Result<AssetPtr> make_asset(SceneContext& context, const AssetRecipe& recipe) {
    if (recipe.cooked) return load_cooked_asset(context, recipe);
    Result<Model> model = load_geometry(context, recipe.form, recipe.common);
    SUNDER_TRY(model);
    if (recipe.form.model_path.empty()) SUNDER_TRY(dress_shapes(recipe, *model));
    AssetDef def = recipe.def;
    def.repair = with_looks(def.repair, model->palette);
    const auto sources = add_rules(recipe.rules, *model, def);
    SUNDER_TRY(sources);
    if (recipe.preset && !recipe.precut) SUNDER_TRY(fit_preset(*recipe.preset, *model, def));
    def.cut.inner_material = add_look(model->palette, inner_look(def.material.name, model->palette));
    def.cut.uv_scale = recipe.uv_scale.value_or(suited_uv_scale(*model));
    def.palette = std::make_shared<const Palette>(model->palette);
    if (recipe.precut) {
        const auto pieces = precut_pieces(recipe, *std::move(model));
        SUNDER_TRY(pieces);
        return Asset::from_pieces(*pieces, def, context.executor());
    }

    const Mesh mesh = merge_nodes(*model);
    Result<PreparedModel> prepared = prepare_model(mesh, recipe.pattern, def, context.executor());
    SUNDER_TRY(prepared);
    if (recipe.preset && !recipe.preset->has_hollow && !recipe.preset->has_floors)
        prepared->kit.repairs.warnings.clear();
    for (std::string& sentence : idle_settings(*prepared, recipe.rules, *sources)) context.warn(std::move(sentence));
    if (def.bond_search.by != BondsBy::shared_area) context.warn("\"bonds.by\" does nothing without \"precut\"");
    return shatter_prepared(mesh, *prepared, def, context.executor());
}

}  // namespace sunder
