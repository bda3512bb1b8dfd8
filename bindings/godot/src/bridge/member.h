// A node that has an object in Sunder's world, and the list of all those in one world.
#pragma once

#include "bridge/effects.h"
#include "bridge/visual.h"
#include "core/hasher.h"
#include "engine/classes.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

#include <map>
#include <set>

namespace sunder::godot {

class Simulation;

/// Its object is made at the first step, frame or call after it enters the tree, so a script may set it up in any
/// order. A later change to a setting makes the object again, with its damage if that still fits.
class Member : public Instance {
public:
    /// What is made later may be attached to what was made sooner.
    enum class Rank : std::uint8_t { destructible, pane, ragdoll, cable, tongue };

    explicit Member(Rank rank) : rank_(rank) {}
    ~Member() override;

    /// Null if the node is none of the add-on's.
    static Member* of(const Var& node);
    /// The properties and methods that all have, and those of all that can break.
    static void declare_common(Class& declared);
    static void declare_damage(Class& declared);

    ObjectId id() const { return id_; }
    ObjectNumber number() const { return number_; }
    /// The node's global transform, as its object has it.
    const Transform& placement() const { return placement_; }
    /// Has the node looked at again before the next step.
    void touch();
    /// It is whole again from the next step or call.
    void reset();
    bool is_member() const final { return true; }
    void notify(int what) override;
    void on_property_set() override { touch(); }

    virtual Appearance appearance() const { return {}; }
    /// For a pane that came with its asset.
    virtual Appearance pane_appearance() const { return {}; }
    /// Whether the node shows this mesh itself, at the places that show_at() gives.
    virtual bool draws(const FeedMesh& /*mesh*/) { return false; }
    virtual void show_at(const InstanceMove& /*move*/) {}
    virtual Spray spray() const { return {}; }
    virtual std::uint32_t mirror_layer() const { return 0; }

    virtual void before_step(World& /*world*/) {}
    virtual void after_step(World& /*world*/) {}
    /// Takes note of one of its object's events, and names the signal for it. Null is none.
    virtual const char* hear(World& world, const Event& event);

protected:
    /// All that the object is made from.
    virtual void add_recipe(Hasher& recipe) const = 0;
    virtual Result<ObjectId> create(Simulation& simulation, std::uint64_t key) = 0;
    /// The node has been moved from `before` to placement().
    virtual Status move(World& /*world*/, const Pose& /*before*/) { return {}; }
    virtual bool is_damaged(const World& /*world*/) const { return false; }

    /// What the editor shows, in the node's space, and all that this depends on besides the recipe.
    virtual Result<Mesh> preview() { return Mesh(); }
    virtual void add_preview_recipe(Hasher& /*recipe*/) const {}
    virtual void end_preview() {}
    /// Each names its cure.
    virtual void list_problems(std::vector<std::string>& /*problems*/) const {}

    /// The world, brought up to date, if the node has an object in it. If not, says why `action` cannot be done.
    World* live(std::string_view action = {});
    Simulation* simulation() const { return simulation_; }
    /// Prints an error with the node's path.
    bool check(const Status& status) const;
    template <class T>
    bool check(const Result<T>& result) const {
        return result || check(Status(result.error()));
    }
    /// The object is made again whenever `other` is.
    void depend_on(ObjectId other) { supports_.push_back(other); }
    /// Puts the node where its object has gone. False if a script has moved it first.
    bool follow(const Pose& pose);

private:
    friend class Members;

    std::uint64_t recipe() const;
    bool was_moved() const;
    void refresh_preview();
    Strings warnings() const;
    Object<"Mesh"> preview_mesh() const;
    Bytes save_damage();
    bool load_damage(const Bytes& bytes);

    Rank rank_;
    std::string key_;
    ObjectNumber number_ = 0;
    Simulation* simulation_ = nullptr;
    bool in_world_ = false;
    bool touched_ = false;
    bool renewed_ = false;  ///< It is to be whole again.
    ObjectId id_;
    std::optional<std::uint64_t> made_from_;  ///< The recipe, also where that failed.
    Transform placement_;
    std::vector<ObjectId> supports_;
    Bytes kept_damage_;           ///< While it has no object.
    std::uint64_t kept_key_ = 0;  ///< Whose that damage is.

    struct Preview {
        std::uint64_t recipe = 0;
        std::uint64_t look = 0;
        Mat4 transform{0};
        std::string error;
        std::shared_ptr<const Surfaces> surfaces;
        std::optional<Visual> visual;
    };
    Preview preview_;
};

class Members {
public:
    explicit Members(Simulation& simulation) : simulation_(simulation) {}
    /// Its nodes keep their damage, for any world that they join next.
    ~Members();

    void enter(Member& member);
    void touch(Member& member);
    /// For a node that is freed, or has gone to another world.
    void forget(Member& member, bool keep_damage);
    /// Makes, moves and removes the objects of the nodes that were touched.
    void settle();
    /// Touches the next few, as Godot does not tell a node that its mesh or another resource has changed.
    void touch_some();

    /// A pane that came with a destructible counts as that node's.
    Member* find(ObjectId object) const;
    std::size_t object_count() const { return by_object_.size(); }
    /// Those that have work in every step. No destructible or pane has.
    std::span<Member* const> stepped() const { return stepped_; }
    std::vector<Member*> all() const;

private:
    void update(Member& member);
    void make(Member& member);
    void take_out(Member& member, bool keep_damage);
    void take_out_with_dependents(Member& member, bool keep_damage);
    std::uint64_t key_for(const Member& member) const;

    Simulation& simulation_;
    std::map<ObjectNumber, Member*> all_;
    std::map<ObjectId, Member*> by_object_;
    std::vector<Member*> stepped_;
    std::vector<ObjectNumber> touched_;
    ObjectNumber last_touched_ = 0;
};

}  // namespace sunder::godot
