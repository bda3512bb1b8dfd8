#pragma once

#include "sunder/render/renderer.h"
#include "sunder/world/world.h"

#include <map>

namespace sunder::viewer {

/// Puffs and chips for what breaks. It shows how a game might use the world's events, and changes nothing there.
class Dust {
public:
    Dust();

    /// Call it after each step.
    void follow(const World& world);
    /// As it was `ago` seconds before the last step.
    void draw(float ago, RenderList& list) const;

private:
    struct Look {
        Vec3 color{0};
        bool is_glass = false;
    };
    struct Particle {
        Vec3 position{0};
        Vec3 velocity{0};
        Vec3 spin{0};  ///< In rad/s.
        Look look;
        float size = 0;
        float floor = -infinity;
        float life = 1;
        float age = 0;
        float flight = 0;  ///< Its age when it came to rest.
    };

    void move(const World& world);
    void emit(const World& world, const Event& event, std::uint32_t chips, std::uint32_t puffs);
    void emit_along_cracks(const World& world, Event event);
    const Look& look_of(const Material* material);
    float between(float low, float high);
    Vec3 scatter();

    std::vector<Particle> puffs_;
    std::vector<Particle> chips_;
    std::map<std::string, Look> looks_;
    std::map<ObjectId, std::vector<bool>> cracked_;  ///< For each bond, whether it has had its dust.
    std::shared_ptr<const Mesh> chip_;
    std::shared_ptr<const Palette> matte_;
    std::shared_ptr<const Palette> shiny_;
    std::uint32_t random_ = 0;  ///< A fixed sequence, so that pictures repeat.
};

/// Linear RGB, with its texture averaged.
Vec3 mean_color(const RenderMaterial& material);

}  // namespace sunder::viewer
