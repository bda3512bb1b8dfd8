// Dust and chips. A particle is written once, and its shader moves it, so one in flight costs the processor nothing.
#pragma once

#include "core/random.h"
#include "engine/servers.h"
#include "sunder/world/events.h"

namespace sunder::godot {

/// What a material gives off as it breaks.
struct Spray {
    Color color;
    float dust = 0;  ///< Each multiplies the usual amount.
    float chips = 0;
    bool glitters = false;
};

class Effects {
public:
    explicit Effects(Rid scenario);

    void emit(const Event& event, const Spray& spray);
    /// Once a frame, with the time that is drawn.
    void show(double time);
    std::uint64_t emitted() const { return emitted_; }

private:
    struct Particle {
        Vec3 position{0};
        Vec3 velocity{0};
        float size = 0;
        float life = 0;  ///< Seconds.
        Vec3 color{1};   ///< Linear. Above one, a chip glitters.
    };

    /// A ring of particles, in which the newest replaces the oldest.
    struct Pool {
        Pool(Rid scenario, const char* mesh_class, const char* shader, std::uint32_t count);

        /// One frame may not push out much of what is in the air.
        bool has_room() const { return in_frame < capacity / 12; }

        Var material;
        Var mesh;
        Owned multimesh;
        Owned instance;
        std::uint32_t capacity;
        std::uint32_t in_frame = 0;
        std::uint64_t alive = 0;  ///< Since the air was last clear.
    };

    void add(Pool& pool, const Particle& particle, double time);

    Pool dust_;
    Pool chips_;
    Random random_{1};
    std::uint64_t emitted_ = 0;
    double start_ = 0;  ///< Of the shaders' clock, which starts again whenever nothing is in the air.
    double last_death_ = 0;
    bool shown_ = false;
};

}  // namespace sunder::godot
