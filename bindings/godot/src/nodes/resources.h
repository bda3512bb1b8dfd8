// What things are made of, where they crack, and fractures that were made ahead of time.
#pragma once

#include "bridge/effects.h"
#include "core/hasher.h"
#include "engine/classes.h"
#include "sunder/asset/asset.h"

namespace sunder::godot {

class ResourceInstance : public Instance {
public:
    void on_property_set() override { self().call("emit_changed"); }
};

class Substance final : public ResourceInstance {
public:
    static constexpr const char* class_name = "SunderMaterial";
    static void declare();
    /// Plaster for nil.
    static const Substance& of(const Var& resource);

    /// For the name of a built-in material.
    static const Substance& named(std::string_view name);

    Substance() { take_preset(0); }
    Material material() const;
    Spray spray() const { return {color_, dust_, chips_, name_ == "glass"}; }
    /// For cut faces.
    Var inner_material() const;
    void add_recipe(Hasher& recipe) const;

private:
    int preset() const;
    void set_preset(int preset);
    void take_preset(int preset);

    std::string name_;
    float density_ = 0;
    float solidity_ = 0;
    float tension_ = 0;  ///< The strengths are in MPa.
    float compression_ = 0;
    float shear_ = 0;
    float friction_ = 0;
    float bounce_ = 0;
    Color color_;
    float dust_ = 0;
    float chips_ = 0;
    Object<"Material"> inner_material_;
};

class CrackPattern final : public ResourceInstance {
public:
    static constexpr const char* class_name = "SunderPattern";
    static void declare();
    /// The even pattern for nil.
    static const CrackPattern& of(const Var& resource);

    /// For a mesh within `bounds`, which has been scaled by `scale`.
    PatternDef def(int pieces, const Aabb& bounds, const Vec3& scale) const;
    Pattern kind() const { return kind_; }
    CutDef cut() const { return {.uv_scale = uv_scale_, .roughness = roughness_, .seed = seed_, .jagged = jagged_}; }
    void add_recipe(Hasher& recipe) const;

private:
    Pattern kind_ = Pattern::uniform;
    std::uint64_t seed_ = 0;
    Vec3 focus_{0};
    Vec3 axis_{0};
    float stretch_ = 6;
    int clusters_ = 4;
    Vec3 cell_size_{0};
    float jagged_ = 0;
    float roughness_ = 0;
    float uv_scale_ = 1;
};

class Rule final : public ResourceInstance {
public:
    static constexpr const char* class_name = "SunderRule";
    static void declare();

    /// Whether it is for a surface of that node, with that material.
    bool fits(const Var& node, const Var& material) const;
    const Substance* substance() const { return instance_as<Substance>(substance_); }
    /// Nothing if it breaks as the whole does.
    std::optional<PartRule> part() const;
    /// All but its render material, which has no name that lasts.
    void add_recipe(Hasher& recipe) const;

private:
    std::string node_;
    Object<"Material"> render_material_;
    PartRole role_ = PartRole::breakable;
    Object<"SunderMaterial"> substance_;
    Object<"SunderPattern"> pattern_;
    float piece_size_ = 0;
    int split_ = 0;  ///< Zero, or one more than a Split.
    GlassKind glass_kind_ = Glazing{}.kind;
    float glass_thickness_ = 0;
};

class CookedAsset final : public ResourceInstance {
public:
    static constexpr const char* class_name = "SunderAsset";
    static void declare();
    static Var make(Bytes data, const Vec3& scale, std::uint64_t source_hash);

    Result<AssetPtr> load(const Vec3& scale, Executor* executor) const;
    /// Whether it was cooked in Godot from something else.
    bool is_stale(std::uint64_t source_hash) const { return source_hash_ != 0 && source_hash_ != source_hash; }
    /// Those of a model that was cooked by the `sunder` command. Empty for one that was cooked in Godot.
    const std::vector<Var>& materials(const Asset& asset) const;

    void on_property_set() override {
        materials_.clear();
        ResourceInstance::on_property_set();
    }

private:
    Bytes data_;
    Vec3 scale_{1};
    std::uint64_t source_hash_ = 0;
    mutable std::vector<Var> materials_;
};

/// A material of the add-on's own, such as "glass". They are kept until forget_materials().
Var own_material(const std::string& name);
void forget_materials();

}  // namespace sunder::godot
