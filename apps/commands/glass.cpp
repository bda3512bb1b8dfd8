#include "sunder/glass/glass.h"

#include "command.h"
#include "core/errors.h"
#include "glass_drawing.h"
#include "glass_model.h"
#include "io/text_lines.h"
#include "sunder/glass/appearance.h"
#include "sunder/io/export.h"
#include "work.h"

#include <algorithm>

namespace sunder {
namespace {

Status parse_ring(std::string_view words, std::vector<DVec2>& ring) {
    constexpr std::string_view separators = " \t\n,;";
    std::vector<double> numbers;
    for (auto word = take_word(words, separators); !word.empty(); word = take_word(words, separators)) {
        const Result<double> number = parse_number(word);
        SUNDER_TRY(number);
        numbers.push_back(*number);
    }
    if (numbers.size() < 6 || numbers.size() % 2 != 0) {
        return invalid("expected three or more points, as \"0,0 1,0 0.5,1\"");
    }
    for (std::size_t i = 0; i < numbers.size(); i += 2) ring.emplace_back(numbers[i], numbers[i + 1]);
    return {};
}

/// A cracked pane, with every shard still in its place.
struct Cracked {
    std::vector<std::uint32_t> shards;  ///< For each piece.
    Fragments fragments;
    std::uint32_t radial_cracks = 0;  ///< Of the first hit.
    std::vector<std::string> warnings;
};

Result<Cracked> crack(Glass& glass, std::span<const GlassHit> hits) {
    Cracked cracked;
    for (const GlassHit& hit : hits) {
        const Result<GlassBreak> result = glass.crack(hit);
        SUNDER_TRY(result);
        if (cracked.radial_cracks == 0) cracked.radial_cracks = result->radial_cracks;
        if (result->touched) continue;
        cracked.warnings.push_back(text("the hit at ", hit.point.x, ',', hit.point.y,
                                        glass.def().surface ? text(',', hit.z) : "", " went through a hole"));
    }
    std::vector<std::uint32_t> piece_of(glass.shards().size());
    for (std::uint32_t id = 0; id < glass.shards().size(); ++id) {
        if (glass.shards()[id].state != ShardState::held) continue;
        piece_of[id] = static_cast<std::uint32_t>(cracked.shards.size());
        cracked.shards.push_back(id);
        cracked.fragments.pieces.push_back(*glass.piece(id));
    }
    cracked.fragments.bonds = glass.bonds();
    for (Bond& bond : cracked.fragments.bonds) {
        bond.a = piece_of[bond.a];
        bond.b = piece_of[bond.b];
    }
    return cracked;
}

class GlassCommand final : public Command {
public:
    void declare(Options& options) override {
        options.output("-o,--output", ".glb|.svg", output_, "Where the shards go").required();
        options.choice("--colliders", colliders_, {"none", "omi", "ucx"},
                       "Write hulls, for Godot (omi) or Unreal (ucx)");
        declare_pane(options);
        model_.declare(options);
        declare_hits(options);
        options.start_group("Web");
        options.number("--rays", "N", def_.web.rays, 3, 96, "Cracks that leave the hit (default 18)");
        options.number("--rings", "N", def_.web.rings, 1, 32, "Rings, of which the edge is the last (default 5)");
        options.number("--angle-jitter", "A", def_.web.angle_jitter, 0, 1, "From 0 to 1 (default 0.12)");
        options.number("--radius-jitter", "R", def_.web.radius_jitter, 0, 1, "From 0 to 1 (default 0.12)");
        picture_.declare(options, "the pane, just after the hits");
        work_.declare(options);
    }

    Status run() override {
        Stages stages;
        SUNDER_TRY(stages.time("load", [&] { return model_.load(picture_.wanted(), def_); }));
        SUNDER_TRY(settle_def());
        std::vector<GlassHit> hits;
        SUNDER_TRY(list_hits(hits));
        std::optional<FileBatch> outputs;
        for (std::uint32_t round = 1; round <= work_.repeat; ++round) {
            Result<Glass> glass = stages.time("prepare", [&] { return Glass::create(def_); });
            SUNDER_TRY(glass);
            const Result<Cracked> cracked = stages.time("fracture", [&] { return crack(*glass, hits); });
            SUNDER_TRY(cracked);
            SUNDER_TRY(stages.time("write", [&] { return write(*glass, *cracked, outputs.emplace()); }));
            if (round < work_.repeat) continue;
            if (picture_.wanted()) SUNDER_TRY(draw(*cracked, hits, *outputs));
            SUNDER_TRY(outputs->commit());
            print(*glass, *cracked, stages);
        }
        return {};
    }

private:
    void declare_pane(Options& options) {
        options.start_group("Pane");
        options.choice("--kind", def_.kind, {"web", "annealed", "tempered", "laminated"}, "The pattern (default web)");
        options.vector("--size", "W,H", size_, "Of a rectangle round the origin, in metres (default 1,1)");
        options.add("--outline", "\"X,Y X,Y ...\"", "Any other shape, in place of --size",
                    [this](const std::string& value) { return parse_ring(value, def_.shape.outline); });
        options
            .add("--hole", "\"X,Y X,Y ...\"", "A hole in the pane; give it once for each",
                 [this](const std::string& value) { return parse_ring(value, def_.shape.holes.emplace_back()); })
            .repeatable();
        options.number("--thickness", "T", thickness_, 1e-5, 1e4, "In metres (default 0.004, or as it was modelled)");
        options.number("--density", "D", def_.density, 1e-3, 1e9, "In kg/m³ (default 2500)");
        options.number("--min-area", "A", def_.min_area, 0, 1e8,
                       "Smaller shards merge or are dust (default 0.0001 m²)");
        options.number("--dice-size", "S", def_.dice_size, 1e-5, 1e4, "Of tempered glass (default 0.0075 m)");
    }

    void declare_hits(Options& options) {
        options.start_group("Hits");
        const auto take_hit = [this](const std::string& value) {
            std::vector<double>& point = points_.emplace_back(std::ranges::count(value, ',') == 2 ? 3 : 2);
            return parse_vector(value, point);
        };
        options
            .add("--hit", "X,Y[,Z]",
                 "Where the pane is struck; give it once for each hit. With no Z, a model is shot along -Z", take_hit)
            .repeatable()
            .required();
        options.number("--speed", "V", hit_.speed, 0, 1e6, "Of the projectile, in m/s (default 150)");
        options.number("--mass", "M", hit_.mass, 0, 1e12, "Of the projectile, in kg (default 0.008)");
        options.number("--radius", "R", hit_.radius, 0, 1e4, "Of the projectile, in metres (default 0.004)");
    }

    Status settle_def() {
        if (size_ && !def_.shape.outline.empty()) return invalid("give --size or --outline, not both");
        if (size_ && def_.surface) return invalid("give --size or --model, not both");
        if (def_.surface && extension_of(output_) == ".svg") {
            return invalid(output_, ": the shards of a model are not drawn flat; write a .glb");
        }
        if (def_.kind != GlassKind::web && def_.web != WebPattern{}) {
            const std::string warning = text("--rays, --rings and the jitters shape only --kind web; in ",
                                             name_of(def_.kind), " glass --speed decides the cracks");
            print_warnings({&warning, 1});
        }
        def_.size = size_.value_or(def_.size);
        def_.thickness = thickness_.value_or(def_.thickness);
        def_.modelled_thickness = !thickness_;
        return validate(def_);
    }

    Status list_hits(std::vector<GlassHit>& hits) const {
        hits.assign(points_.size(), hit_);
        const std::uint64_t seed = work_.seed.value_or(0);
        for (std::size_t i = 0; i < hits.size(); ++i) {
            SUNDER_TRY(model_.aim(def_, points_[i], hits[i]));
            hits[i].seed = static_cast<std::uint32_t>(seed ^ (seed >> 32));
        }
        return {};
    }

    Status write(const Glass& glass, const Cracked& cracked, FileBatch& outputs) const {
        const auto add = [&](const auto& contents) {
            return contents ? outputs.add(output_, *contents) : contents.error();
        };
        if (extension_of(output_) == ".svg") return add(glass_svg(glass, cracked.shards));
        return add(export_glb(cracked.fragments, model_.palette, {.origin = model_.origin, .colliders = colliders_}));
    }

    Status draw(const Cracked& cracked, std::span<const GlassHit> hits, FileBatch& outputs) const {
        if (picture_.show) return picture_.add_exploded(cracked.fragments, model_.palette, 0.2F, outputs);
        return add_glass_picture(def_, model_.palette, hits, picture_, outputs);
    }

    void print(const Glass& glass, const Cracked& cracked, const Stages& stages) const {
        const double volume = glass.held_area() * glass.def().thickness;
        double dust = 0;
        for (const Shard& shard : glass.shards()) {
            if (shard.state == ShardState::dust) dust += shard.area * glass.def().thickness;
        }
        Json summary = stages.summary(cracked.shards.size(), volume);
        summary["mass"] = volume * def_.density;
        summary["dust_volume"] = dust;
        summary["radial_cracks"] = cracked.radial_cracks;
        print_warnings(cracked.warnings);
        print_result(work_.json
                         ? compact_json(summary)
                         : text(output_, ": ", counted(cracked.shards.size(), "piece"), ", ", volume * def_.density,
                                " kg", dust > 0 ? text(", and ", dust * def_.density, " kg of dust") : ""));
    }

    std::string output_;
    ColliderFormat colliders_ = ColliderFormat::none;
    GlassDef def_;
    std::optional<Vec2> size_;
    std::optional<float> thickness_;
    GlassModel model_;
    std::vector<std::vector<double>> points_;
    GlassHit hit_{.direction = {0, 0, -1}};
    PictureOptions picture_;
    WorkOptions work_;
};

}  // namespace

std::unique_ptr<Command> make_glass_command() {
    return std::make_unique<GlassCommand>();
}

}  // namespace sunder
