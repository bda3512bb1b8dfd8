#include "command.h"
#include "console.h"
#include "core/errors.h"
#include "io/json.h"
#include "mesh/textures.h"
#include "model_options.h"
#include "picture.h"
#include "sunder/io/cooked_file.h"

#include <algorithm>

namespace sunder {
namespace {

std::string joined(const std::vector<std::string>& phrases) {
    constexpr std::size_t most_shown = 24;
    std::string line = phrases.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(phrases.size(), most_shown); ++i) line += text(i > 0 ? ", " : "", phrases[i]);
    return phrases.size() > most_shown ? text(line, " and ", phrases.size() - most_shown, " more") : line;
}

std::string triple(const DVec3& v, std::string_view between) {
    return text(v.x, between, v.y, between, v.z);
}

std::vector<std::string> list_attributes(const Mesh& mesh) {
    std::vector<std::string> attributes{"normals"};
    if (!mesh.tangents.empty()) attributes.emplace_back("tangents");
    if (!mesh.colors.empty()) attributes.emplace_back("colours");
    if (!mesh.uv_sets.empty()) attributes.push_back(counted(mesh.uv_sets.size(), "UV set"));
    return attributes;
}

std::vector<const Image*> list_textures(const Palette& palette) {
    std::vector<const Image*> images;
    for (const RenderMaterial& material : palette) {
        for (const Texture* texture : all_textures_of(material)) {
            const Image* image = texture->image.get();
            if (image != nullptr && std::ranges::find(images, image) == images.end()) images.push_back(image);
        }
    }
    return images;
}

/// What a model has, and what repair makes of it.
struct ModelReport {
    const std::string& path;
    const Model& model;
    const Mesh& mesh;
    const Result<RepairedMesh>& repaired;
    AssetPtr cooked;  ///< Null for any other model.

    DVec3 low() const { return model.origin + DVec3(bounds(mesh).min); }
    DVec3 high() const { return model.origin + DVec3(bounds(mesh).max); }
};

/// What a cooked asset has besides its unbroken mesh.
struct Contents {
    std::size_t triangles = 0;
    std::size_t hulls = 0;
    double mass = 0;
    std::vector<std::string> materials;
    std::vector<std::uint32_t> clusters;  ///< How many at each level, the finest first.

    explicit Contents(const AssetData& data) {
        for (const Piece& piece : data.pieces) {
            triangles += piece.mesh.triangles.size();
            hulls += piece.hulls.size();
            mass += piece.mass;
        }
        for (const Material& material : data.graph.materials) materials.push_back(material.name);
        for (const auto& level : data.clusters) clusters.push_back(std::ranges::max(level) + 1);
    }
};

void print_cooked(const AssetData& data) {
    const Contents contents(data);
    std::vector<std::string> clusters(contents.clusters.size());
    std::ranges::transform(contents.clusters, clusters.begin(), text<std::uint32_t>);
    print_result(text("  Cooked:    ", counted(data.pieces.size(), "piece"), " of ",
                      counted(contents.triangles, "triangle"), ", ", counted(contents.hulls, "hull"), ", ",
                      counted(data.graph.bonds.size(), "bond"), ", ", counted(data.anchors.size(), "anchor")));
    print_result("  Clusters:  " + joined(clusters));
    print_result(text("  Mass:      ", contents.mass, " kg of ", joined(contents.materials)));
}

Json cooked_json(const Asset& asset) {
    const Contents contents(asset.data());
    return Json::object({{"pieces", asset.piece_count()},
                         {"triangles", contents.triangles},
                         {"hulls", contents.hulls},
                         {"bonds", asset.graph()->bond_count()},
                         {"anchors", asset.data().anchors.size()},
                         {"clusters", contents.clusters},
                         {"mass", contents.mass},
                         {"materials", contents.materials},
                         {"fingerprint", text(asset.fingerprint())}});
}

void print_words(const ModelReport& found) {
    std::vector<std::string> nodes;
    std::vector<std::string> materials;
    std::vector<std::string> textures;
    nodes.reserve(found.model.nodes.size());
    materials.reserve(found.model.palette.size());
    for (const ModelNode& node : found.model.nodes) nodes.push_back(text('"', node.name, '"'));
    for (const RenderMaterial& material : found.model.palette) materials.push_back(text('"', material.name, '"'));
    for (const Image* image : list_textures(found.model.palette)) {
        textures.push_back(text('"', image->name, "\" ", image->width, " x ", image->height));
    }
    print_result(found.path);
    print_result(text("  Mesh:      ", counted(found.mesh.triangles.size(), "triangle"), ", with ",
                      joined(list_attributes(found.mesh))));
    print_result(text("  Size:      ", triple(found.high() - found.low(), " x "), " m, from (",
                      triple(found.low(), ", "), ") to (", triple(found.high(), ", "), ")"));
    print_result("  Nodes:     " + joined(nodes));
    print_result("  Materials: " + joined(materials));
    print_result("  Textures:  " + joined(textures));
    if (found.cooked) print_cooked(found.cooked->data());
    if (!found.repaired) {
        print_result("  Faults:    " + found.repaired.error().message);
        return;
    }
    const RepairReport& report = found.repaired->report;
    print_result(report.open_edges == 0 ? "  Surface:   closed"
                                        : text("  Surface:   open along ", counted(report.open_edges, "edge")));
    print_result("  Faults:    " + joined(list_faults(report)));
    print_result("  Repairs:   " + (report.repaired() ? describe(report) : "none needed"));
    print_result(text("  Solid:     ", report.volume, " m³ in ", counted(report.parts, "part"),
                      report.cavities > 0 ? text(", with ", report.cavities, " hollow inside") : ""));
}

void add_report(const RepairReport& report, Json& json) {
    json["closed"] = report.open_edges == 0;
    json["open_edges"] = report.open_edges;
    json["non_manifold_edges"] = report.non_manifold_edges;
    json["faults"] = list_faults(report);
    json["needs_repair"] = report.repaired();
    json["repairs"] = Json::object({{"vertices_welded", report.vertices_welded},
                                    {"degenerate_faces", report.degenerate_faces},
                                    {"doubled_faces", report.doubled_faces},
                                    {"t_junctions", report.t_junctions},
                                    {"faces_flipped", report.faces_flipped},
                                    {"holes_capped", report.holes_capped},
                                    {"sheets_thickened", report.sheets_thickened},
                                    {"flat_details", report.flat_details},
                                    {"shells_united", report.shells_united},
                                    {"shells_overlapping", report.shells_overlapping}});
    json["parts"] = report.parts;
    json["cavities"] = report.cavities;
    json["volume"] = report.volume;
}

void print_json(const ModelReport& found) {
    Json json = Json::object({{"file", found.path},
                              {"triangles", found.mesh.triangles.size()},
                              {"vertices", found.mesh.positions.size()},
                              {"uv_sets", found.mesh.uv_sets.size()},
                              {"tangents", !found.mesh.tangents.empty()},
                              {"colors", !found.mesh.colors.empty()},
                              {"min", found.low()},
                              {"max", found.high()},
                              {"size", found.high() - found.low()},
                              {"nodes", Json::array()},
                              {"materials", Json::array()},
                              {"textures", Json::array()},
                              {"warnings", found.model.warnings},
                              {"breakable", static_cast<bool>(found.repaired)}});
    for (const ModelNode& node : found.model.nodes) {
        json["nodes"].push_back(Json::object({{"name", node.name}, {"triangles", node.mesh.triangles.size()}}));
    }
    for (const RenderMaterial& material : found.model.palette) json["materials"].push_back(material.name);
    for (const Image* image : list_textures(found.model.palette)) {
        json["textures"].push_back(
            Json::object({{"name", image->name}, {"width", image->width}, {"height", image->height}}));
    }
    if (found.cooked) json["cooked"] = cooked_json(*found.cooked);
    if (found.repaired) {
        add_report(found.repaired->report, json);
    } else {
        json["faults"] = Json::array({found.repaired.error().message});
    }
    std::string lines = pretty_json(json);
    lines.pop_back();
    print_result(lines);
}

class InspectCommand final : public Command {
    void declare(Options& options) override {
        options.flag("--json", json_, "Print it as JSON");
        model_.declare(options);
        picture_.declare(options, "the model as it is read");
    }

    Status run() override {
        Progress progress;
        progress.show("load");
        const Result<Model> model = model_.load(picture_.wanted());
        SUNDER_TRY(model);
        const Result<AssetPtr> cooked = is_cooked_path(model_.path) ? load_cooked_file(model_.path, false) : AssetPtr();
        SUNDER_TRY(cooked);
        progress.show("prepare");
        const auto mesh = std::make_shared<const Mesh>(merge_nodes(*model));
        Result<RepairedMesh> repaired = repair(*mesh, model_.repair_for(*model));
        if (!repaired) repaired = model_.explain(repaired.error());
        // That a model cannot be broken is a finding, unless the user asked for a sound one.
        if (model_.repair.strict) SUNDER_TRY(repaired);

        if (picture_.wanted()) {
            progress.show("picture");
            FileBatch outputs;
            SUNDER_TRY(picture_.add_picture({.drawables = {{mesh, std::make_shared<const Palette>(model->palette)}}},
                                            outputs));
            SUNDER_TRY(outputs.commit());
        }
        print_warnings(model->warnings);
        if (repaired) print_warnings(repaired->report.warnings);
        (json_ ? print_json : print_words)({model_.path, *model, *mesh, repaired, *cooked});
        return {};
    }

    bool json_ = false;
    ModelOptions model_;
    PictureOptions picture_;
};

}  // namespace

std::unique_ptr<Command> make_inspect_command() {
    return std::make_unique<InspectCommand>();
}

}  // namespace sunder
