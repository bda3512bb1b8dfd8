// The expected places follow the FBX SDK's formula: T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, then the geometric
// part.
#include "formats.h"

namespace sunder::test {
namespace {

using Properties = std::map<std::string, std::string>;

/// In metres. Each node is the child of the last, and has a small tetrahedron at its origin.
class Fbx : public testing::Test {
protected:
    void add_node(const std::string& name, const Properties& properties) {
        ++count;
        objects += text("Geometry: ", 100 + count,
                        ", \"Geometry::g\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,1,0,0,0,2,0,0,0,3\n}\n",
                        "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n}\n");
        objects += text("Model: ", count, ", \"Model::", name, "\", \"Mesh\" {\nVersion: 232\nProperties70: {\n");
        for (const auto& [key, value] : properties)
            objects += text("P: \"", key, "\", \"Vector3D\", \"Vector\", \"\",", value, '\n');
        objects += "}\n}\n";
        connections += text("C: \"OO\",", count, ',', count - 1, "\nC: \"OO\",", 100 + count, ',', count, '\n');
    }

    /// Turns the newest node about Z, by 90 degrees in a second. The other axes have no curve.
    void animate() {
        objects += text(
            "AnimationCurveNode: ", 300 + count, ", \"AnimCurveNode::R\", \"\" {\n}\nAnimationCurve: ", 400 + count,
            ", \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,90\n}\n}\n");
        connections += text("C: \"OO\",", 300 + count, ",201\nC: \"OP\",", 300 + count, ',', count,
                            ", \"Lcl Rotation\"\nC: \"OP\",", 400 + count, ',', 300 + count, ", \"d|Z\"\n");
    }

    std::string saved() const {
        return folder.write(
            "a.fbx",
            text("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n",
                 "GlobalSettings: {\nProperties70: {\nP: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n}\n}\n",
                 "Objects: {\nAnimationStack: 200, \"AnimStack::turn\", \"\" {\n}\n",
                 "AnimationLayer: 201, \"AnimLayer::base\", \"\" {\n}\n", objects,
                 "}\nConnections: {\nC: \"OO\",201,200\n", connections, "}\n"));
    }

    Aabb bounds_of(std::size_t node) const {
        const Model model = must(load_model(saved()));
        const Aabb box = bounds(model.nodes.at(node).mesh);
        return {box.min + Vec3(model.origin), box.max + Vec3(model.origin)};
    }

    ScratchFolder folder;
    std::string objects;
    std::string connections;
    int count = 0;
};

TEST_F(Fbx, AGeometricTransformMovesOnlyItsOwnMesh) {
    add_node("parent", {{"Lcl Translation", "0,1,0"},
                        {"GeometricTranslation", "10,0,0"},
                        {"GeometricRotation", "0,0,90"},
                        {"GeometricScaling", "2,2,2"}});
    add_node("child", {{"GeometricTranslation", "0,0,5"}});
    EXPECT_TRUE(is_near(bounds_of(0).min, {6, 1, 0}));
    EXPECT_TRUE(is_near(bounds_of(0).max, {10, 3, 6}));
    EXPECT_TRUE(is_near(bounds_of(1).min, {0, 1, 5}));
    EXPECT_TRUE(is_near(bounds_of(1).max, {1, 3, 8}));
}

TEST_F(Fbx, APostRotationIsInverted) {
    add_node("parent", {{"PostRotation", "0,0,90"}});
    add_node("child", {{"PreRotation", "0,0,90"}, {"Lcl Translation", "5,0,0"}});
    EXPECT_TRUE(is_near(bounds_of(0).min, {0, -1, 0}));
    EXPECT_TRUE(is_near(bounds_of(1).max, {1, -3, 3}));
}

TEST_F(Fbx, AnimationsKeepPivotsAndPostRotations) {
    add_node("door", {{"RotationPivot", "2,0,0"}, {"RotationOffset", "0,0,1"}});
    animate();
    add_node("knob", {{"PostRotation", "0,0,90"}, {"Lcl Rotation", "90,0,0"}, {"Lcl Translation", "2,0,0"}});
    animate();
    const Rig rig = must(load_rig(saved()));
    const float diagonal = std::sqrt(2.0F);
    EXPECT_TRUE(is_near(animated_point(rig, "door", 0.5F), {2 - diagonal, -diagonal, 1}, 1e-3F));
    // Back about Z takes X to -Y, about X that goes to -Z, and the turns about Z leave it there.
    EXPECT_TRUE(is_near(animated_point(rig, "knob", 1, {1, 0, 0}), {2, 0, 0}, 1e-3F));
}

}  // namespace
}  // namespace sunder::test
