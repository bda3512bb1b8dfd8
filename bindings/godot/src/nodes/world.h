// What scripts can do to a whole world.
#pragma once

#include "bridge/simulation.h"

namespace sunder::godot {

class WorldCalls : public Instance {
public:
    static constexpr const char* class_name = "SunderWorld";
    static void declare(Class& c);
    static void declare_replication(Class& c);
    static Var make(const Var& host);

protected:
    /// Brought up to date. If there is none, says why `action` cannot be done.
    Simulation* live(std::string_view action) const;

private:
    static bool check(std::string_view action, const Status& status);
    Var host() const;

    ArrayOf<"SunderEvent"> shoot(const Vec3& from, const Vec3& direction, float speed, float mass,
                                 const Object<"Node">& shooter);
    void blast(const Vec3& center, float radius, float speed);
    void detonate(const Vec3& center, float charge);
    int strike(const Vec3& center, float radius, float energy, const Vec3& impulse);
    void remove_pieces(const Aabb& box);
    void reset();
    void refresh(const Object<"Node">& node);
    void add_collider(Rid body);
    void remove_collider(Rid body);
    Dictionary statistics();

    Bytes save_damage();
    bool load_damage(const Bytes& bytes);
    bool is_replica();
    void set_replica(bool replica);
    Bytes welcome(int peer);
    Dictionary collect(int peer, const Vec3& position, int bytes_per_second);
    void forget_peer(int peer);
    bool join(const Bytes& bytes);
    bool apply_record(const Bytes& bytes);
    bool apply_poses(const Bytes& bytes);

    ObjectNumber host_ = 0;  ///< Zero is the world of the game's window.
};

}  // namespace sunder::godot
