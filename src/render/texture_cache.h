#pragma once

#include "render/gl.h"
#include "sunder/mesh/render_material.h"

#include <map>
#include <tuple>

namespace sunder {

/// Whether a texture has an image that is decoded.
bool is_drawable(const Texture& texture);

/// Keeps each image on the card for as long as it lives.
class TextureCache {
public:
    /// `srgb` is for images that hold colours, and not other figures.
    void bind(GLuint unit, const Texture& texture, bool srgb);
    /// Call it at the start of a frame, as a new image may have the address of a dead one.
    void drop_dead();

private:
    struct Entry {
        std::weak_ptr<const Image> source;
        GlObject texture;
    };

    GLuint sampler(const Texture& texture);

    std::map<std::pair<const Image*, bool>, Entry> images_;
    std::map<std::tuple<Wrap, Wrap, bool>, GlObject> samplers_;
};

}  // namespace sunder
