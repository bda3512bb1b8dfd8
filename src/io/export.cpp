#include "sunder/io/export.h"

#include "core/errors.h"
#include "io/glb_writer.h"

#include <algorithm>

namespace sunder {
namespace {

Result<std::vector<std::vector<std::uint32_t>>> list_neighbours(const Fragments& fragments) {
    std::vector<std::vector<std::uint32_t>> neighbours(fragments.pieces.size());
    for (const Bond& bond : fragments.bonds) {
        if (std::max(bond.a, bond.b) >= neighbours.size()) {
            return invalid("a bond joins pieces ", bond.a, " and ", bond.b, ", but there are ", neighbours.size());
        }
        neighbours[bond.a].push_back(bond.b);
        neighbours[bond.b].push_back(bond.a);
    }
    for (std::vector<std::uint32_t>& list : neighbours) std::ranges::sort(list);
    return neighbours;
}

/// Shares each corner among its faces, as importers take every vertex for a point of the hull.
Mesh collider_mesh(const Hull& hull) {
    Mesh mesh{.positions = hull.points};
    for (const HullFace& face : hull.faces) {
        const std::uint16_t* corners = &hull.corners[face.first];
        for (std::size_t k = 2; k < face.count; ++k) mesh.triangles.push_back({corners[0], corners[k - 1], corners[k]});
    }
    return mesh;
}

class PieceExporter {
public:
    PieceExporter(const Palette& palette, const ExportDef& def) : palette_(palette), def_(def) {}

    Status add(const std::string& name, const Piece& piece, const std::vector<std::uint32_t>& neighbours) {
        SUNDER_TRY(validate(piece.mesh));
        SUNDER_TRY(validate(piece.detail));
        if (def_.colliders != ColliderFormat::none && piece.hulls.empty()) {
            return invalid("it has no hulls to export; call add_colliders() first");
        }
        GlbNode node{
            .name = name,
            .translation = def_.origin + piece.center,
            .mesh = writer_.add_mesh(name, piece.mesh, &palette_),
            .extras = Json::object({{"volume", piece.volume}, {"mass", piece.mass}, {"neighbours", neighbours}})};
        if (def_.colliders == ColliderFormat::omi) {
            node.extensions[omi_body]["motion"] = Json::object({{"type", "dynamic"}, {"mass", piece.mass}});
        }
        const std::uint32_t parent = writer_.add_node(node);
        if (!piece.detail.empty()) {
            const std::string detail = name + "_detail";
            writer_.add_node(
                {.name = detail, .parent = parent, .mesh = writer_.add_mesh(detail, piece.detail, &palette_)});
        }
        for (std::size_t k = 0; k < piece.hulls.size(); ++k) {
            if (def_.colliders == ColliderFormat::omi)
                add_omi_hull(text(name, "_collider_", k), parent, piece.hulls[k]);
            if (def_.colliders == ColliderFormat::ucx) add_ucx_hull(node, k, piece.hulls[k]);
        }
        return {};
    }

    Result<std::vector<std::byte>> finish() {
        if (!omi_shapes_.is_null()) {
            writer_.use_extension(omi_body);
            writer_.use_extension(omi_shape, Json::object({{"shapes", omi_shapes_}}));
        }
        return writer_.finish();
    }

private:
    static constexpr std::string_view omi_body = "OMI_physics_body";
    static constexpr std::string_view omi_shape = "OMI_physics_shape";

    void add_omi_hull(const std::string& name, std::uint32_t body, const Hull& hull) {
        GlbNode node{.name = name, .parent = body};
        node.extensions[omi_body]["collider"]["shape"] = omi_shapes_.size();
        writer_.add_node(node);
        const std::uint32_t mesh = writer_.add_mesh(name, collider_mesh(hull), &collider_palette_);
        omi_shapes_.push_back(Json::object({{"type", "convex"}, {"convex", Json::object({{"mesh", mesh}})}}));
    }

    void add_ucx_hull(const GlbNode& piece, std::size_t number, const Hull& hull) {
        const std::string name = text("UCX_", piece.name, number < 10 ? "_0" : "_", number);
        writer_.add_node({.name = name,
                          .translation = piece.translation,
                          .mesh = writer_.add_mesh(name, collider_mesh(hull), &collider_palette_)});
    }

    const Palette& palette_;
    const ExportDef& def_;
    const Palette collider_palette_{
        {.name = "collider", .base_color{0.1F, 0.8F, 0.3F, 0.3F}, .alpha_mode = AlphaMode::blend}};
    GlbWriter writer_;
    Json omi_shapes_;
};

}  // namespace

Result<std::vector<std::byte>> export_glb(const Fragments& fragments, const Palette& palette, const ExportDef& def) {
    const auto neighbours = list_neighbours(fragments);
    SUNDER_TRY(neighbours);
    PieceExporter exporter(palette, def);
    for (std::size_t n = 0; n < fragments.pieces.size(); ++n) {
        const std::string name = text("piece_", n);
        if (const Status added = exporter.add(name, fragments.pieces[n], (*neighbours)[n]); !added) {
            return within(name, added.error());
        }
    }
    return exporter.finish();
}

Result<std::vector<std::byte>> export_glb(const Model& model) {
    GlbWriter writer;
    for (const ModelNode& node : model.nodes) {
        if (const Status valid = validate(node.mesh); !valid) return within(node.name, valid.error());
        const std::uint32_t mesh = writer.add_mesh(node.name, node.mesh, &model.palette);
        writer.add_node({.name = node.name, .translation = model.origin, .mesh = mesh});
    }
    return writer.finish();
}

}  // namespace sunder
