// The rows of the table in docs/files.md that are about scenes and geometry.
#include "formats.h"
#include "sunder/fracture/fracture.h"
#include "support/real_models.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace sunder::test {
namespace {

TEST_F(Gltf, APlainFileHasNoWarning) {
    const Model model = must(load());
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_NEAR(volume_of(model.nodes.at(0).mesh), 1, 1e-6);
}

TEST_F(Gltf, OnlyTheDefaultSceneIsRead) {
    json["nodes"].push_back(json_of(R"({"mesh": 0, "matrix": [2,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1]})"));
    json["scenes"].push_back(json_of(R"({"nodes": [1]})"));
    json["scene"] = 1;
    EXPECT_TRUE(warns_once_of(must(load()).warnings, "all but the default scene"));
    EXPECT_EQ(bounds(mesh()), (Aabb{{5, 0, 0}, {7, 1, 1}}));
    json.erase("scenes");
    EXPECT_EQ(must(load()).nodes.size(), 2U);
}

TEST_F(Gltf, ADataUriIsABuffer) {
    json["buffers"].push_back({{"byteLength", 4}, {"uri", "data:application/octet-stream;base64,AAEDAA=="}});
    json["bufferViews"][1] = json_of(R"({"buffer": 1, "byteLength": 3})");
    json["accessors"][1].update({{"componentType", 5121}, {"count", 3}});
    EXPECT_EQ(mesh().positions, (std::vector<Vec3>{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}}));
}

TEST_F(Gltf, SparseAccessorsChangeSomeElements) {
    const Json sparse{
        {"count", 4},
        {"indices", {{"bufferView", add_view(std::vector<std::uint8_t>{4, 5, 6, 7})}, {"componentType", 5121}}},
        {"values", {{"bufferView", add_view(std::vector<float>{3, 0, 0, 3, 0, 1, 3, 1, 0, 3, 1, 1})}}}};
    json["accessors"][0]["sparse"] = sparse;
    EXPECT_NEAR(volume_of(mesh()), 3, 1e-6);
}

TEST_F(Gltf, QuantizedAttributesAreBroughtToTheirRange) {
    use("KHR_mesh_quantization");
    std::vector<std::int16_t> padded;
    for (std::size_t i = 0; i < cube_corners.size(); ++i) {
        padded.push_back(cube_corners[i] > 0 ? 32767 : -32768);
        if (i % 3 == 2) padded.push_back(99);
    }
    const std::size_t positions = add(padded, "VEC4", true);
    json["accessors"][positions]["type"] = "VEC3";
    json["bufferViews"].back()["byteStride"] = 8;
    Json attributes{{"POSITION", positions},
                    {"NORMAL", add(repeated<std::int8_t>({0, -127, 0}, 8), "VEC3", true)},
                    {"TANGENT", add(repeated<std::int8_t>({127, 0, 0, -127}, 8), "VEC4", true)},
                    {"TEXCOORD_0", add(repeated<std::uint16_t>({65535, 13107}, 8), "VEC2", true)},
                    {"TEXCOORD_1", add(repeated<std::uint8_t>({7, 3}, 8), "VEC2")},
                    {"COLOR_0", add(repeated<std::uint8_t>({255, 51, 0}, 8), "VEC3", true)}};
    primitive()["attributes"] = attributes;
    const Mesh found = mesh();
    EXPECT_EQ(bounds(found), (Aabb{Vec3(-1), Vec3(1)}));
    EXPECT_EQ(found.normals.at(0), Vec3(0, -1, 0));
    EXPECT_EQ(found.tangents.at(0), Vec4(1, 0, 0, -1));
    EXPECT_LT(glm::distance(found.uv_sets.at(0).at(0), Vec2(1, 0.2F)), 1e-6);
    EXPECT_EQ(found.uv_sets.at(1).at(0), Vec2(7, 3));
    EXPECT_EQ(found.colors.at(0), Vec4(1, 0.2F, 0, 1));
}

TEST_F(Gltf, StripsAndFansFaceOneWay) {
    for (const auto& [mode, indices] :
         std::map<int, std::vector<std::uint32_t>>{{5, {0, 4, 2, 6}}, {6, {0, 4, 6, 2}}}) {
        primitive().update({{"mode", mode}, {"indices", add(indices, "SCALAR")}});
        const Mesh square = mesh();
        EXPECT_EQ(square.triangles.size(), 2U);
        EXPECT_EQ(square.normals, std::vector(4, Vec3(0, 0, 1))) << mode;
    }
}

TEST_F(Gltf, DefaultMorphWeightsShapeTheMesh) {
    primitive()["targets"][0]["POSITION"] = add(cube_corners, "VEC3");
    json["meshes"][0]["weights"] = {1};
    EXPECT_NEAR(volume_of(mesh()), 8, 1e-5);
    node()["weights"] = {-0.5};
    EXPECT_NEAR(volume_of(mesh()), 0.125, 1e-6);
    EXPECT_TRUE(warns_once_of(must(load()).warnings, "morph targets"));
}

TEST_F(Gltf, InstancesArePlacedInsideTheirNodeAndItsChildrenAreNot) {
    use("EXT_mesh_gpu_instancing");
    const Json attributes{{"TRANSLATION", add<float>({0, 0, 0, 5, 0, 0}, "VEC3")},
                          {"ROTATION", add<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170}, "VEC4", true)},
                          {"SCALE", add<float>({1, 1, 1, 3, 1, 1}, "VEC3")}};
    node()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    node().update({{"scale", {2, 2, 2}}, {"children", {1}}});
    json["nodes"].push_back({{"mesh", 0}});
    const Model model = must(load());
    ASSERT_EQ(model.nodes.size(), 3U);
    EXPECT_TRUE(is_near(bounds(model.nodes[1].mesh).min, {8, 0, 0}));
    EXPECT_TRUE(is_near(bounds(model.nodes[1].mesh).max, {10, 6, 2}));
    EXPECT_EQ(bounds(model.nodes[2].mesh), (Aabb{Vec3(0), Vec3(2)}));
}

TEST_F(Gltf, WhatLiesUnderAHiddenNodeIsLeftOut) {
    use("KHR_node_visibility");
    node()["children"] = {1};
    json["nodes"].push_back(json_of(R"({"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}})"));
    json["nodes"].push_back({{"mesh", 0}});
    EXPECT_EQ(must(load()).nodes.size(), 1U);
}

TEST_F(Gltf, DracoMeshesAreRead) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_UINT8);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<std::uint8_t, 2> uv{255, 0};
    for (std::size_t t = 0; t < 12; ++t) {
        const auto corner = [&](std::size_t k) { return &cube_corners[std::size_t{3} * cube_indices[3 * t + k]]; };
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(t), corner(0), corner(1), corner(2));
        builder.SetPerFaceAttributeValueForFace(uvs, draco::FaceIndex(t), uv.data());
    }
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    use("KHR_draco_mesh_compression");
    primitive()["attributes"]["TEXCOORD_0"] = add(repeated<std::uint8_t>({0, 0}, 8), "VEC2", true);
    for (Json& accessor : json["accessors"]) accessor.erase("bufferView");
    const Json keys{{"bufferView", add_view({packed.data(), packed.size()})},
                    {"attributes", {{"POSITION", positions}, {"TEXCOORD_0", uvs}}}};
    primitive()["extensions"]["KHR_draco_mesh_compression"] = keys;
    EXPECT_TRUE(is_closed(mesh()));
    EXPECT_NEAR(volume_of(mesh()), 1, 1e-6);
    EXPECT_EQ(mesh().uv_sets.at(0).at(0), Vec2(1, 0));

    json["bufferViews"].back()["byteLength"] = packed.size() / 2;
    EXPECT_TRUE(fails_with(load(), "Draco data is damaged"));
}

TEST(DracoFiles, RealOnesAreRead) {
    SKIP_WITHOUT_REAL_MODELS();
    const Mesh bottle = merge_nodes(must(load_model(real_model("wine_draco.gltf"))));
    // As its accessors state.
    EXPECT_EQ(bottle.triangles.size(), 128U);
    EXPECT_TRUE(is_near(bounds(bottle).max, {0.0955F, 0.6989F, 0.0828F}, 1e-3F));
    EXPECT_TRUE(ok(Solid::prepare(bottle)));
}

TEST_F(Gltf, MeshoptViewsAreRead) {
    const Mesh plain = mesh();
    std::vector<unsigned char> bytes(4096);
    std::vector<std::uint32_t> filtered(cube_corners.size());
    meshopt_encodeFilterExp(filtered.data(), 8, 12, 12, cube_corners.data(), meshopt_EncodeExpSharedVector);
    const auto pack = [&](std::size_t size, const Json& keys) {
        Json all = json["bufferViews"][add_view(std::vector(bytes.begin(), bytes.begin() + size))];
        all.update(keys);
        return all;
    };
    const Json vertices = pack(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered.data(), 8, 12),
                               {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 8}, {"byteStride", 12}});
    const Json triangles = pack(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), cube_indices.data(), 36),
                                {{"mode", "TRIANGLES"}, {"count", 36}, {"byteStride", 2}});
    json["buffers"].push_back({{"byteLength", 1000}});
    for (const char* extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        use(extension);
        json["bufferViews"][0].update({{"buffer", 1}, {"extensions", {{extension, vertices}}}});
        json["bufferViews"][1].update({{"buffer", 1}, {"extensions", {{extension, triangles}}}});
        EXPECT_EQ(mesh().triangles.size(), plain.triangles.size());
        EXPECT_NEAR(volume_of(mesh()), 1, 1e-6);
        json["bufferViews"][0]["extensions"][extension]["byteStride"] = 6;
        EXPECT_TRUE(fails_with(load(), "meshopt"));
    }
}

TEST_F(Gltf, AllThatIsDroppedIsInOneWarning) {
    std::vector<std::string> named{"KHR_lights_punctual", "KHR_materials_variants", "KHR_xmp_json_ld",
                                   "KHR_interactivity",   "KHR_node_hoverability",  "KHR_node_selectability"};
    for (const std::string& extension : named) use(extension);
    use("ACME_magic", false);
    node().update({{"camera", 0}, {"extras", {{"tag", 1}}}});
    primitive()["attributes"].update({{"COLOR_1", 0}, {"_HEAT", 0}});
    for (const int mode : {0, 1})
        json["meshes"][0]["primitives"].push_back({{"attributes", {{"POSITION", 0}}}, {"mode", mode}});
    named.insert(named.end(), {"ACME_magic", "cameras", "extras", "COLOR_1", "_HEAT", "points and lines"});
    const Model model = must(load());
    for (const std::string& what : named) EXPECT_TRUE(warns_once_of(model.warnings, what));
}

TEST_F(Gltf, AnUnknownRequiredExtensionIsRefused) {
    use("ACME_magic");
    EXPECT_TRUE(fails_with(load(), "requires the extension \"ACME_magic\""));
}

TEST_F(Gltf, FaultsNameTheirPlace) {
    const Json sound = json;
    const auto after = [&](const char* pointer, const Json& value) {
        json = sound;
        json[Json::json_pointer(pointer)] = value;
        return load();
    };
    EXPECT_TRUE(fails_with(after("/accessors/0/count", 9), "accessors[0]: its 9 elements run past"));
    EXPECT_TRUE(fails_with(after("/accessors/0/componentType", 1), "1 is not a component type"));
    EXPECT_TRUE(fails_with(after("/bufferViews/1/byteOffset", 4000), "bufferViews[1] ends at byte"));
    EXPECT_TRUE(fails_with(after("/nodes/0/mesh", 3), "nodes[0].mesh: expected one of the 1 meshes"));
    EXPECT_TRUE(fails_with(after("/nodes/0/children/0", 0), "lies under itself"));
    EXPECT_TRUE(fails_with(after("/asset/version", "1.0"), "export it as version 2"));
}

TEST_F(Gltf, AnyNumberAnywhereIsReadOrRefused) {
    primitive()["attributes"].update({{"JOINTS_0", 0}, {"WEIGHTS_0", 0}, {"TEXCOORD_0", 0}});
    json["accessors"][0]["sparse"] =
        json_of(R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}})");
    json["accessors"].push_back(json_of(R"({"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"})"));
    json["skins"] = json_of(R"([{"joints": [0]}])");
    json["animations"] = json_of(R"([{"samplers": [{"input": 2, "output": 0, "interpolation": "CUBICSPLINE"}],
                                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    node()["skin"] = 0;
    ASSERT_TRUE(ok(load_rig(saved())));
    const Json sound = json;
    const Json places = sound.flatten();
    std::size_t refused = 0;
    for (const auto& place : places.items()) {
        for (const Json& value : json_of(R"([0, 1, 2, 7, -1, 5121, 4294967295, null, "x", []])")) {
            json = sound;
            json[Json::json_pointer(place.key())] = value;
            const Result<Model> model = load();
            const Result<Rig> rig = load_rig(saved());
            EXPECT_TRUE(model ? ok(validate(merge_nodes(*model))) : fails_with(model, "a.gltf: "));
            EXPECT_TRUE(rig ? ok(validate(*rig)) : fails_with(rig, "a.gltf: "));
            refused += model ? 0 : 1;
        }
    }
    EXPECT_GT(refused, places.size());
}

}  // namespace
}  // namespace sunder::test
