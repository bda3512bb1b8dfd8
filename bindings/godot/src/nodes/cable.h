#pragma once

#include "bridge/node_attachment.h"
#include "sunder/world/cables.h"

namespace sunder::godot {

class CableNode final : public Member {
public:
    static constexpr const char* class_name = "SunderCable";
    static void declare();

    CableNode() : Member(Rank::cable) {}

    Appearance appearance() const override;
    void before_step(World& world) override;
    const char* hear(World& world, const Event& event) override;

private:
    /// A node, and a place in its space, that the cable is laid through.
    struct RoutePoint {
        Var node;
        Vec3 offset{0};
    };

    struct Pin {
        NodeAttachment target;
        std::uint32_t point = 0;  ///< As it was before any cut.
    };

    void add_recipe(Hasher& recipe) const override;
    Result<ObjectId> create(Simulation& simulation, std::uint64_t key) override;
    bool is_damaged(const World& world) const override { return world.cables().strand_count(own_id()) > 1; }
    Result<Mesh> preview() override;
    void add_preview_recipe(Hasher& recipe) const override;
    void list_problems(std::vector<std::string>& problems) const override;
    void on_property_set() override;

    CableId own_id() const { return id().as<CableId>(); }
    /// The start, the ties and the end.
    Result<std::vector<RoutePoint>> stops() const;
    /// Held at those places in the world.
    CableDef laid_through(std::span<const RoutePoint> stops) const;
    CableProperties properties() const;
    TubeDef tube() const;
    /// Where one of the points that it was made with is now.
    std::optional<std::pair<CableStrand, std::uint32_t>> find_point(const World& world, std::uint32_t point) const;
    void let_go_of(std::uint32_t point, std::string_view action);

    // For scripts.
    void reel(float length, float speed);
    void cut(float fraction);
    bool slice(const Vec3& position, const Vec3& normal, float speed);
    bool cut_near(const Vec3& position, float reach);
    void attach_end(const Object<"Node3D">& node, const Vec3& offset);
    void release_start() { let_go_of(0, "release_start"); }
    void release_end() { let_go_of(segments_, "release_end"); }
    float tension();
    float current_length();
    int strand_count();
    Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY> points(int strand);

    NodePath end_node_;
    Vec3 end_offset_{0};
    Vec3 end_position_{2, 0, 0};
    bool end_free_ = false;
    ArrayOf<"NodePath"> ties_;
    float length_ = 0;
    float slack_ = 0.05F;
    int segments_ = 16;
    float width_ = 0.03F;
    int sides_ = 8;
    float tiling_ = 1;
    float mass_ = 1;
    float end_mass_ = 0;
    float damping_ = 0.2F;
    float bending_ = 0;
    float elasticity_ = 0;
    float tear_tension_ = 0;
    Vec3 wind_{0};
    bool pulls_ = true;

    std::vector<Pin> pins_;
    bool retuned_ = false;
};

}  // namespace sunder::godot
