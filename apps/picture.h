// --picture and the options that go with it.
#pragma once

#include "options.h"
#include "sunder/io/files.h"
#include "sunder/mesh/piece.h"
#include "sunder/render/renderer.h"
#include "sunder/world/world.h"

#include <optional>
#include <string>

namespace sunder {

struct PictureOptions {
    std::string path;  ///< Empty if no picture is wanted.
    std::optional<Overlay> show;
    std::uint32_t width = 0;  ///< Zero leaves the size to the command.
    std::uint32_t height = 0;
    std::optional<Vec3> from;  ///< The direction in which the camera stands.

    /// `subject` completes "Draw ...".
    void declare(Options& options, std::string_view subject);
    bool wanted() const { return !path.empty(); }

    /// A view that just holds `bounds`, at the size that was asked for or else at this one.
    ViewDef view_of(const Aabb& bounds, std::uint32_t default_width = 960, std::uint32_t default_height = 720) const;

    /// Encodes the image and adds it to the command's outputs.
    Status add_image(const Image& image, FileBatch& outputs) const;

    /// Draws the list, framed and standing on a floor, and adds that.
    Status add_picture(const RenderList& list, FileBatch& outputs) const;

    /// The same for pieces that are pushed apart, with their hulls or bonds if `show` asks for them.
    Status add_exploded(const Fragments& fragments, const Palette& palette, float spread, FileBatch& outputs) const;
};

}  // namespace sunder
