#include "command.h"
#include "core/errors.h"
#include "picture.h"
#include "sunder/io/rigs.h"
#include "sunder/mesh/primitives.h"
#include "work.h"

namespace sunder {
namespace {

/// The skin at rest, seen through, with the shapes of the bodies inside it.
Result<RenderList> draw_bodies(const Rig& rig, const PhysicsAsset& asset) {
    std::vector<Transform> pose = rest_pose(rig.skeleton);
    Result<Mesh> skin = skinned_mesh(rig.skeleton, rig.skin, pose);
    SUNDER_TRY(skin);
    to_model_pose(rig.skeleton, pose, pose);
    const Vec4 tints[] = {{1, 0.4F, 0.1F, 1}, {0.1F, 0.5F, 1, 1}, {0.2F, 0.9F, 0.3F, 1}};
    RenderList list;
    for (const BoneBody& body : asset.bodies) {
        const Mat4 placed = to_matrix(pose[*find_bone(rig.skeleton, body.bone)].pose());
        const Vec4 tint = tints[list.drawables.size() % std::size(tints)];
        for (const Shape& shape : body.shapes)
            list.drawables.push_back({std::make_shared<const Mesh>(to_mesh(shape)), {}, placed, tint});
    }
    skin->materials.clear();
    const RenderMaterial ghost{.base_color = {0.5F, 0.5F, 0.5F, 0.35F}, .alpha_mode = AlphaMode::blend};
    list.drawables.push_back(
        {std::make_shared<const Mesh>(*std::move(skin)), std::make_shared<const Palette>(1, ghost)});
    return list;
}

class RigCommand final : public Command {
    void declare(Options& options) override {
        options.input("MODEL", model_, "A skinned glTF, GLB or FBX file");
        options.output("-o,--output", ".json", output_, "The physics asset to write").required();
        const auto take_animations = [this](const std::string& path) {
            def_.animations.push_back(path);
            return Status();
        };
        options.add("--animations", "FILE", "Take animations from this file too", take_animations).repeatable();
        options.text("--root", "FOLDER", def_.root,
                     "Let the model take textures and buffers from under this folder too");
        options.number("--mass", "KG", mass_, 0.01, 1e9, "Of all the bodies: 70, or for a chain that of water");
        options.number("--smallest-share", "S", ragdoll_.smallest_share, 0, 1,
                       "A bone that moves less of the figure's volume gets no body (0.004)");
        options.flag("--plain", ragdoll_.plain,
                     "Fit each bone alone: no rigid parts, no matching of sides, mass by volume");
        options.start_group("A chain, in place of a ragdoll");
        options.text("--first", "BONE", chain_.first, "Its root");
        options.text("--last", "BONE", chain_.last, "Its tip");
        options.number("--radius", "R", chain_.radius, 1e-4, 1e3, "Of its capsules (0.04)");
        options.number("--tip-radius", "R", chain_.tip_radius, 1e-4, 1e3, "If it tapers");
        options.vector("--limits", "S1,S2,T", limits_, "Two swings and a twist, in degrees (5,30,15)");
        options.choice("--twist-axis", chain_.twist_axis, {"x", "y", "z"},
                       "Of each bone; by default, the line to the next");
        work_.declare(options);
        picture_.declare(options, "the bodies inside the skin");
    }

    Result<PhysicsAsset> generate(const Rig& rig) {
        if (chain_.first.empty() != chain_.last.empty()) return invalid("a chain needs both --first and --last");
        ragdoll_.mass = mass_.value_or(ragdoll_.mass);
        if (chain_.first.empty()) return generate_ragdoll(rig, ragdoll_);
        chain_.mass = mass_.value_or(0);
        if (limits_) chain_.limits = {radians(limits_->x), radians(limits_->y), radians(limits_->z)};
        return generate_chain(rig.skeleton, chain_);
    }

    Status run() override {
        if (picture_.show.value_or(Overlay::collision) != Overlay::collision) {
            return invalid("a rig has no bonds or stress to show; use --show collision");
        }
        Stages stages({"load", "prepare", "write"});
        const Result<RiggedModel> model = stages.time("load", [&] { return load_rigged_model(model_, def_); });
        SUNDER_TRY(model);
        const Rig& rig = model->rig;
        Result<PhysicsAsset> asset = PhysicsAsset();
        for (std::uint32_t round = 0; round < work_.repeat && asset; ++round) {
            asset = stages.time("prepare", [&] { return generate(rig); });
        }
        if (!asset) return within(model_, asset.error());

        FileBatch outputs;
        SUNDER_TRY(stages.time("write", [&] { return outputs.add(output_, to_json(*asset)); }));
        if (picture_.wanted()) {
            const Result<RenderList> list = draw_bodies(rig, *asset);
            SUNDER_TRY(list);
            SUNDER_TRY(picture_.add_picture(*list, outputs));
        }
        SUNDER_TRY(outputs.commit());
        print_warnings(model->warnings);
        print_summary(rig, *asset, stages);
        return {};
    }

    void print_summary(const Rig& rig, const PhysicsAsset& asset, const Stages& stages) const {
        if (!work_.json) {
            print_result(text(output_, ": bodies on ", asset.bodies.size(), " of ",
                              counted(rig.skeleton.bones.size(), "bone"), ", and ",
                              counted(asset.joints.size(), "joint")));
            return;
        }
        Json animations = Json::array();
        for (const AnimationClip& clip : rig.animations) animations.push_back(clip.name);
        Json bones = Json::array();
        for (const Bone& bone : rig.skeleton.bones) bones.push_back(bone.name);
        print_result(compact_json(Json::object({{"bodies", asset.bodies.size()},
                                                {"joints", asset.joints.size()},
                                                {"bones", bones},
                                                {"animations", animations},
                                                {"ms", stages.medians()}})));
    }

    std::string model_;
    RiggedModelDef def_{.decode_textures = false};
    std::string output_;
    std::optional<float> mass_;
    std::optional<Vec3> limits_;
    RagdollDef ragdoll_;
    ChainAssetDef chain_;
    WorkOptions work_;
    PictureOptions picture_;
};

}  // namespace

std::unique_ptr<Command> make_rig_command() {
    return std::make_unique<RigCommand>();
}

}  // namespace sunder
