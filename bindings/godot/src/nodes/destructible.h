#pragma once

#include "bridge/member.h"
#include "nodes/model.h"
#include "sunder/world/destructibles.h"

namespace sunder::godot {

class DestructibleNode final : public Member {
public:
    static constexpr const char* class_name = "SunderDestructible";
    static void declare();

    DestructibleNode() : Member(Rank::destructible) {}

    Appearance appearance() const override;
    Appearance pane_appearance() const override;
    bool draws(const FeedMesh& mesh) override;
    void show_at(const InstanceMove& move) override;
    Spray spray() const override { return substance().spray(); }
    std::uint32_t mirror_layer() const override { return layer_; }
    const char* hear(World& world, const Event& event) override;

private:
    enum class Support : std::uint8_t { ground, none };

    void add_recipe(Hasher& recipe) const override;
    Result<ObjectId> create(Simulation& simulation, std::uint64_t key) override;
    Status move(World& world, const Pose& before) override;
    bool is_damaged(const World& world) const override { return !world.destructibles().whole_body(own_id()); }
    Result<Mesh> preview() override;
    void add_preview_recipe(Hasher& recipe) const override;
    void end_preview() override { show_whole(true); }
    void list_problems(std::vector<std::string>& problems) const override;

    DestructibleId own_id() const { return id().as<DestructibleId>(); }
    const Substance& substance() const;
    FractureDef fracture_def(const Vec3& scale) const;
    Result<AssetPtr> make_asset(Executor* executor);
    void add_supports(DestructibleDef& def) const;
    void show_whole(bool whole);

    // For scripts.
    void damage(const Vec3& position, float energy, const Vec3& impulse, float radius);
    void slice(const Vec3& position, const Vec3& normal, float speed);
    void shatter(float speed);
    void collapse(float duration);
    void loosen_piece(int piece);
    void remove_piece(int piece);
    void apply_impulse(const Vec3& impulse, const Vec3& position);
    bool is_broken();
    float integrity();
    int piece_count();
    int piece_of(Rid collider, int shape);
    Vec3 piece_position(int piece);
    Object<"SunderAsset"> cook();

    static constexpr int usual_pieces = 50;

    int preset_ = 0;  ///< Zero, or one more than a Preset. So is `split_` for a Split.
    int split_ = 0;
    int pieces_ = usual_pieces;
    Object<"SunderMaterial"> substance_;
    Object<"SunderPattern"> pattern_;
    Object<"Material"> inner_material_;
    Support support_ = Support::ground;
    bool stress_ = false;
    float solidity_ = 1;
    float explode_ = 0;
    float thickness_ = 0;
    float hollow_ = 0;
    float floors_ = 0;
    ArrayOf<"SunderRule"> rules_ = Var::typed_array(Rule::class_name);
    bool precut_ = false;
    Object<"SunderAsset"> cooked_;
    int refracture_depth_ = 0;
    int refracture_pieces_ = 8;
    bool refracture_by_contact_ = true;
    float cosmetic_size_ = 0.1F;
    float collapse_below_ = 0;
    Vec3 velocity_{0};
    Vec3 angular_velocity_{0};
    std::uint32_t layer_ = 1;
    std::uint32_t mask_ = 1;

    Model model_;
    AssetPtr asset_;
    bool carried_ = false;  ///< Nothing holds it, so the node follows its body.
    bool whole_shown_ = true;
};

}  // namespace sunder::godot
