// Models in, and GLB out.
#include "sunder/io/model.h"

#include "core/errors.h"
#include "io/glb_writer.h"
#include "sunder/fracture/fracture.h"
#include "sunder/io/export.h"
#include "sunder/io/images.h"
#include "sunder/io/looks.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/primitives.h"
#include "support/glb_file.h"
#include "support/mesh_checks.h"
#include "support/model_text.h"
#include "support/scratch_folder.h"

namespace sunder::test {
namespace {

class Models : public testing::Test {
protected:
    Result<Model> load(const std::string& name, std::string_view contents, const ModelDef& def = {}) {
        return load_model(folder.write(name, contents), def);
    }
    Mesh mesh_of(const std::string& name, std::string_view contents, const ModelDef& def = {}) {
        return merge_nodes(must(load(name, contents, def)));
    }

    ScratchFolder folder;
};

template <class T>
std::string bytes_of(const T& value) {
    return as_string(std::as_bytes(std::span(&value, 1)));
}

std::string stl_of(const Mesh& mesh, bool binary) {
    std::string file = binary ? "solid" + std::string(75, ' ') + bytes_of(std::uint32_t{12}) : "solid box\n";
    for (const Triangle& t : mesh.triangles) {
        file += binary ? bytes_of(Vec3(0)) : "facet normal 0 0 0\nouter loop\n";
        for (const std::uint32_t v : t) {
            const Vec3& p = mesh.positions[v];
            file += binary ? bytes_of(p) : text("vertex ", p.x, ' ', p.y, ' ', p.z, '\n');
        }
        file += binary ? std::string(2, '\0') : "endloop\nendfacet\n";
    }
    return binary ? file : file + "endsolid box\n";
}

std::string ply_of(const Mesh& mesh, bool binary) {
    std::string file = text("ply\nformat ", binary ? "binary_little_endian" : "ascii", " 1.0\nelement vertex ",
                            mesh.positions.size(), "\nproperty float x\nproperty float y\nproperty float z\n",
                            "element face 12\nproperty list uchar uint vertex_indices\nend_header\n");
    for (const Vec3& p : mesh.positions) file += binary ? bytes_of(p) : text(p.x, ' ', p.y, ' ', p.z, '\n');
    for (const Triangle& t : mesh.triangles) {
        file += binary ? '\3' + bytes_of(t) : text("3 ", t[0], ' ', t[1], ' ', t[2], '\n');
    }
    return file;
}

std::vector<std::pair<std::string, std::string>> box_in_each_format() {
    const Mesh box = box_mesh({1, 2, 3});
    return {{"text.stl", stl_of(box, false)},
            {"binary.STL", stl_of(box, true)},
            {"text.ply", ply_of(box, false)},
            {"binary.ply", ply_of(box, true)},
            {"box.glb", as_string(must(export_glb(Model{.nodes = {{"box", box}}})))}};
}

TEST_F(Models, EachFormatGivesTheBox) {
    auto files = box_in_each_format();
    files.emplace_back("box.obj", box_obj);
    for (const auto& [name, contents] : files) {
        const Mesh mesh = mesh_of(name, contents);
        EXPECT_TRUE(is_closed(mesh)) << name;
        EXPECT_NEAR(volume_of(mesh), 6, 1e-6) << name;
        EXPECT_EQ(mesh.normals.size(), mesh.positions.size()) << name;
    }
}

TEST_F(Models, AFileThatIsCutOffAnywhereIsRefusedByName) {
    for (const auto& [name, contents] : box_in_each_format()) {
        for (std::size_t size = 0; size + 12 < contents.size(); size += 7) {
            EXPECT_TRUE(fails_with(load(name, contents.substr(0, size)), name)) << size;
        }
    }
}

TEST_F(Models, ObjAsPeopleSaveItIsTheSame) {
    const Mesh clean = mesh_of("clean.obj", box_obj);
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + box_obj, replaced(box_obj, "\n", "\r\n"), replaced(box_obj, "\n", "\r"),
          replaced(box_obj, " ", "\t"), replaced(box_obj, "\n", "  \n\n  "), replaced(box_obj, "\n", " # note\n"),
          replaced(box_obj, " ", ", "), replaced(box_obj, "v 1 2", "v 1,0 2,0"),
          box_obj.substr(0, box_obj.size() - 1)}) {
        EXPECT_EQ(mesh_of("мой ящик 箱.OBJ", saved), clean) << saved;
    }
}

TEST_F(Models, NamesInAnObjKeepTheirSpaces) {
    const Model model = must(load("a.obj", "o Wall A\nusemtl old brick\n" + open_box_obj + "o Wall B\nf 2 3 7 6\n"));
    ASSERT_EQ(model.nodes.size(), 2U);
    EXPECT_EQ(model.nodes[1].name, "Wall B");
    EXPECT_EQ(model.palette.at(0).name, "old brick");
}

TEST_F(Models, AFaultInAnObjNamesItsLine) {
    EXPECT_TRUE(fails_with(load("a.obj", replaced(box_obj, "v 1 0 0", "v nan 0 0")), "line 2: \"nan\" is NaN"));
    EXPECT_TRUE(fails_with(load("a.obj", box_obj + "f 1 2 9\n"), "line 15: a face uses vertex 9"));
    EXPECT_TRUE(fails_with(load("a.obj", box_vertices), "no faces"));
    EXPECT_TRUE(fails_with(load("a.blend", box_obj), "must be a .gltf"));
    EXPECT_TRUE(fails_with(load_model(folder.path("none.obj")), "no such file"));
}

TEST_F(Models, ANanInABinaryFileIsRefused) {
    Mesh box = box_mesh({1, 2, 3});
    box.positions[1].y = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(fails_with(load("a.stl", stl_of(box, true)), "NaN"));
    EXPECT_TRUE(fails_with(load("a.ply", ply_of(box, true)), "NaN"));
}

TEST_F(Models, AMissingMaterialFileOrTextureIsAWarning) {
    const std::string painted = "mtllib my paint.mtl\nusemtl red\n" + box_obj;
    EXPECT_EQ(must(load("a.obj", painted)).warnings.size(), 1U);
    folder.write("my paint.mtl", "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\nmap_Kd C:\\art\\red brick.png\r\n");
    const Model plain = must(load("a.obj", painted));
    EXPECT_EQ(plain.warnings.size(), 1U);
    EXPECT_EQ(plain.palette.at(0).base_color, Vec4(1, 0, 0, 1));

    const auto image = outer_look("brick").base_color_texture.image;
    folder.write("red brick.png", as_string(must(encode_png(*image))));
    const Model textured = must(load("a.obj", painted));
    EXPECT_TRUE(textured.warnings.empty());
    EXPECT_EQ(textured.palette.at(0).base_color_texture.image->pixels, image->pixels);
}

std::string nested_boxes() {
    GlbWriter writer;
    const std::uint32_t box = writer.add_mesh("box", box_mesh(Vec3(1)), nullptr);
    const std::uint32_t parent = writer.add_node({.name = "mirror", .translation{10, 0, 0}, .scale{-2, 3, 4}});
    writer.add_node({.name = "wall_a", .parent = parent, .translation{1, 0, 0}, .mesh = box});
    writer.add_node({.name = "wall_b", .mesh = box});
    writer.add_node({.name = "UCX_wall_b_00", .mesh = box});
    return as_string(must(writer.finish()));
}

TEST_F(Models, NodesArePlacedByTheirParentsAndCanBeChosen) {
    const Mesh mirrored = mesh_of("a.glb", nested_boxes(), {.scale = DVec3(0.5), .nodes = {"mirror"}});
    EXPECT_NEAR(volume_of(mirrored), 3, 1e-6);
    EXPECT_EQ(bounds(mirrored).center(), Vec3(4, 0, 0));
    EXPECT_EQ(must(load("a.glb", nested_boxes())).nodes.size(), 2U);
    EXPECT_EQ(must(load("a.glb", nested_boxes(), {.nodes = {"*_b*"}})).nodes.size(), 2U);
    EXPECT_TRUE(fails_with(load("a.glb", nested_boxes(), {.nodes = {"miror"}}), "did you mean \"mirror\""));
}

TEST_F(Models, AGltfFileFindsItsBuffer) {
    const std::string glb = nested_boxes();
    Json json = GlbFile(glb).json;
    Json& buffer = json["buffers"][0];
    buffer["uri"] = "my%20box.bin";
    EXPECT_TRUE(fails_with(load("a.gltf", pretty_json(json)), "box.bin"));
    folder.write("my box.bin", glb.substr(glb.rfind(std::string("BIN\0", 4)) + 4));
    EXPECT_EQ(mesh_of("a.gltf", "\xEF\xBB\xBF" + pretty_json(json)), mesh_of("a.glb", glb));
}

TEST_F(Models, AFarModelKeepsItsPrecision) {
    const DVec3 origin(1e7 + 0.125, -3e6, 0.3);
    const Model far{.origin = origin, .nodes = {{"box", box_mesh(Vec3(0.01F))}}};
    const Model back = must(load("far.glb", as_string(must(export_glb(far)))));
    EXPECT_NEAR(volume_of(back.nodes[0].mesh), 1e-6, 1e-9);
    EXPECT_LT(glm::distance(back.origin + DVec3(bounds(back.nodes[0].mesh).center()), origin), 1e-6);
}

TEST_F(Models, MaterialsTexturesAndOddNamesSurviveAGlb) {
    const std::string name = "a\",\"b\\\n</script> 箱";
    RenderMaterial look = outer_look("steel");
    look.name = name;
    look.emissive = {4, 2, 0};
    look.normal_texture = {.image = look.base_color_texture.image, .wrap_u = Wrap::mirror, .offset{0.25F, 0.5F}};
    const Model model{.nodes = {{name, box_mesh(Vec3(1))}}, .palette = {look}};
    const Model back = must(load("a.glb", as_string(must(export_glb(model)))));
    const RenderMaterial& kept = back.palette.at(0);
    EXPECT_EQ(back.nodes.at(0).name, name);
    EXPECT_EQ(kept.name, name);
    EXPECT_EQ(kept.base_color, look.base_color);
    EXPECT_EQ(kept.metallic, look.metallic);
    EXPECT_EQ(kept.roughness, look.roughness);
    EXPECT_EQ(kept.emissive, look.emissive);
    EXPECT_EQ(kept.normal_texture.wrap_u, Wrap::mirror);
    EXPECT_EQ(kept.normal_texture.offset, look.normal_texture.offset);
    EXPECT_EQ(kept.base_color_texture.image->pixels, look.base_color_texture.image->pixels);
    EXPECT_EQ(back.nodes[0].mesh.uv_sets[0][0], model.nodes[0].mesh.uv_sets[0][0]);
}

TEST_F(Models, PiecesAreExportedClosedAndInPlace) {
    Fragments halves = must(slice(must(Solid::prepare(box_mesh({2, 1, 1}))), DVec3(0), {1, 0, 0}));
    EXPECT_TRUE(fails_with(export_glb(halves, {}, {.colliders = ColliderFormat::omi}), "add_colliders"));
    ASSERT_TRUE(ok(add_colliders(halves.pieces)));

    const std::string ucx = as_string(must(export_glb(halves, {}, {DVec3(0, 5, 0), ColliderFormat::ucx})));
    const GlbFile file(ucx);
    EXPECT_EQ(compact_json(at(file.node("piece_0"), "translation")), "[-0.5,5,0]");
    EXPECT_EQ(compact_json(at(file.node("piece_0"), "extras")), R"({"volume":1,"mass":1000,"neighbours":[1]})");
    for (const char* name : {"piece_1", "UCX_piece_1_00"}) {
        const Mesh mesh = mesh_of("a.glb", ucx, {.nodes = {name}});
        EXPECT_TRUE(is_closed(mesh)) << name;
        EXPECT_NEAR(volume_of(mesh), 1, 1e-5) << name;
    }

    const GlbFile omi(as_string(must(export_glb(halves, {}, {.colliders = ColliderFormat::omi}))));
    EXPECT_EQ(at(omi.node("piece_1"), "extensions", "OMI_physics_body", "motion", "mass").get<double>(), 1000);
    EXPECT_EQ(at(omi.json, "extensions", "OMI_physics_shape", "shapes").size(), 2U);
    EXPECT_TRUE(at(omi.json, "extensionsRequired").is_null());
}

TEST(GlbWriter, BindsAndKeysHaveViewsOfTheirOwn) {
    GlbWriter writer;
    const std::uint32_t joint = writer.add_node({.name = "joint"});
    writer.add_translations(joint, std::vector{0.0F, 1.0F}, std::vector{Vec3(0), Vec3(1)});
    writer.add_skin(std::vector{joint}, std::vector{Mat4(1)});
    const GlbFile file(as_string(must(writer.finish())));
    const Json& binds = at(file.item("skins", 0), "inverseBindMatrices");
    EXPECT_EQ(file.values<Mat4>(binds).at(0), Mat4(1));
    EXPECT_NE(at(file.item("accessors", binds), "bufferView").get<double>(),
              at(file.item("accessors", 0), "bufferView").get<double>());
}

TEST_F(Models, AnFbxFileInInchesWithZUpStandsUpInMetres) {
    const Mesh mesh = mesh_of("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "CoordAxis", "int", "Integer", "",0
        P: "UnitScaleFactor", "double", "Number", "",2.54
    }
}
Objects: {
    Geometry: 1, "Geometry::corner", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,100,0,0,0,200,0,0,0,300
        }
        PolygonVertexIndex: *12 {
            a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
        }
    }
    Model: 2, "Model::corner", "Mesh" {
        Version: 232
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
}
)");
    EXPECT_LT(glm::distance(bounds(mesh).min, Vec3(0, 0, -5.08F)), 1e-5);
    EXPECT_LT(glm::distance(bounds(mesh).max, Vec3(2.54F, 7.62F, 0)), 1e-5);
    EXPECT_NEAR(volume_of(mesh), 2.54 * 2.54 * 2.54, 1e-4);
}

}  // namespace
}  // namespace sunder::test
