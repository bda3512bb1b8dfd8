// The rows of the table in docs/files.md that are about skins and animations.
#include "formats.h"

namespace sunder::test {
namespace {

/// The cube, skinned to "hips" and to "top" a metre above it, with no inverse bind matrices.
class GltfRigs : public Gltf {
protected:
    GltfRigs() {
        json["nodes"].push_back(json_of(R"({"name": "hips", "children": [2]})"));
        json["nodes"].push_back(json_of(R"({"name": "top", "translation": [0, 1, 0]})"));
        json["scenes"][0]["nodes"].push_back(1);
        json["skins"][0]["joints"] = {1, 2};
        node()["skin"] = 0;
        primitive()["attributes"]["JOINTS_0"] = add(repeated<std::uint8_t>({0, 1, 0, 0}, 8), "VEC4");
        primitive()["attributes"]["WEIGHTS_0"] = add(repeated<std::uint8_t>({204, 51, 0, 0}, 8), "VEC4", true);
    }

    /// From 0 to 2 seconds.
    void animate(const Json& target, std::size_t output, const char* interpolation = "LINEAR") {
        const std::size_t input = add<float>({0, 2}, "SCALAR");
        Json& animation = json["animations"][0];
        animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
        const Json channel{{"sampler", animation["samplers"].size() - 1}, {"target", target}};
        animation["channels"].push_back(channel);
    }

    static Json top(const char* path) { return {{"node", 2}, {"path", path}}; }
    RiggedModel rigged(const RiggedModelDef& def = {}) { return must(load_rigged_model(saved(), def)); }
};

TEST_F(GltfRigs, InverseBindsAreOptionalAndWeightsMayBeBytes) {
    const RiggedModel model = rigged();
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_EQ(model.rig.skin.weights.at(0).weights, Vec4(0.8F, 0.2F, 0, 0));
    const Mesh posed = must(skinned_mesh(model.rig.skeleton, model.rig.skin, rest_pose(model.rig.skeleton)));
    EXPECT_TRUE(is_near(bounds(posed).min, {0, 0.2F, 0}));
}

TEST_F(GltfRigs, AModelIsPlacedByItsJointsAndNotByItsNode) {
    node().update({{"translation", {9, 9, 9}}, {"scale", {0, 2, 2}}});
    json["nodes"][1]["scale"] = {-3, 1, 1};
    EXPECT_TRUE(is_near(bounds(mesh()).min, {-3, 0.2F, 0}));
    EXPECT_NEAR(volume_of(mesh()), 3, 1e-5);
    animate(top("scale"), add(repeated<float>({1}, 6), "VEC3"));
    EXPECT_TRUE(warns_once_of(must(load()).warnings, "animations, the skin"));
}

TEST_F(GltfRigs, CubicKeysFollowTheirTangents) {
    // y = t³, whose slope at 2 is 12. The tangents that lie outside the keys are not used.
    animate(top("translation"), add<float>({7, 7, 7, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 7, 7, 7}, "VEC3"),
            "CUBICSPLINE");
    const Rig rig = rigged().rig;
    for (const float t : {0.0F, 0.51F, 1.0F, 1.77F, 2.0F}) {
        EXPECT_TRUE(is_near(animated_point(rig, "top", t), {0, t * t * t, 0}, 1e-3F));
    }
}

TEST_F(GltfRigs, RotationsMayBeIntegersAndKeysMayStep) {
    animate(top("rotation"), add<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170}, "VEC4", true));
    animate(top("scale"), add<float>({2, 2, 2, 9, 9, 9}, "VEC3"), "STEP");
    EXPECT_TRUE(is_near(animated_point(rigged().rig, "top", 1, {1, 0, 0}), {std::sqrt(2.0F), 1 + std::sqrt(2.0F), 0}));
}

TEST_F(GltfRigs, APointerMovesABoneAndOtherChannelsAreDropped) {
    use("KHR_animation_pointer");
    const auto pointer = [](const char* to) -> Json {
        return {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", to}}}}}};
    };
    animate(pointer("/nodes/2/translation"), add<float>({0, 0, 0, 4, 0, 0}, "VEC3"));
    animate(pointer("/materials/0/emissiveFactor"), 0);
    animate(top("weights"), 0);
    const RiggedModel model = rigged();
    EXPECT_TRUE(is_near(animated_point(model.rig, "top", 1), {2, 0, 0}));
    EXPECT_TRUE(warns_once_of(model.warnings, "of materials and other properties, the animation of morph weights"));
}

TEST_F(GltfRigs, AFifthWeightIsDropped) {
    primitive()["attributes"]["JOINTS_1"] = add(repeated<std::uint16_t>({1}, 32), "VEC4");
    primitive()["attributes"]["WEIGHTS_1"] = add(repeated<float>({0.01F}, 32), "VEC4");
    EXPECT_TRUE(warns_once_of(rigged().warnings, "four greatest weights"));
}

TEST_F(GltfRigs, AFigureOfRigidPartsNeedsNoSkin) {
    json.erase("skins");
    node() = {{"name", "empty"}};
    json["nodes"][1]["mesh"] = 0;
    json["nodes"][2]["mesh"] = 0;
    EXPECT_TRUE(fails_with(load_rig(saved()), "has no skin"));
    animate(top("scale"), add(repeated<float>({1}, 6), "VEC3"));
    animate({{"node", 1}, {"path", "scale"}}, add(repeated<float>({1}, 6), "VEC3"));
    EXPECT_EQ(must(generate_ragdoll(rigged().rig)).bodies.size(), 2U);
}

TEST_F(GltfRigs, AnimationsComeFromOtherFilesInOtherUnits) {
    const Json character = json;
    // With no mesh, in centimetres with Z up, a longer back, and Mixamo's names.
    json["nodes"] = json_of(R"([
        {"name": "Armature", "children": [1], "scale": [0.01, 0.01, 0.01], "rotation": [-0.70710678, 0, 0, 0.70710678]},
        {"name": "mixamorig1:Hips", "children": [2], "rotation": [0.70710678, 0, 0, 0.70710678]},
        {"name": "mixamorig1:Top", "translation": [0, 150, 0]}])");
    json["scenes"][0]["nodes"] = {0};
    json["animations"][0]["name"] = "mixamo.com";
    animate({{"node", 1}, {"path", "translation"}}, add<float>({0, 0, 0, 200, 0, 100}, "VEC3"));
    animate(top("rotation"), add<float>({0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F}, "VEC4"));
    const std::string walk = saved("model/Walking.gltf");
    json["nodes"][1]["name"] = "root";
    json["nodes"][2]["name"] = "tail";
    const std::string wag = saved("model/wag.gltf");
    json = character;

    const RiggedModel model = rigged({.animations = {walk}});
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_EQ(model.rig.animations.at(0).name, "Walking");
    EXPECT_TRUE(is_near(animated_point(model.rig, "top", 2, {1, 0, 0}), {2, 3, 0}));
    EXPECT_TRUE(fails_with(load_rigged_model(saved(), {.animations = {wag}}), "wag.gltf: it moves no bone"));
    EXPECT_TRUE(fails_with(load_rigged_model(saved(), {.animations = {walk, walk}}), "already an animation"));
    EXPECT_TRUE(fails_with(load_rigged_model(saved(), {.animations = {saved()}}), "has no animation"));
}

}  // namespace
}  // namespace sunder::test
