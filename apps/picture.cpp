#include "picture.h"

#include "core/errors.h"
#include "sunder/io/images.h"
#include "sunder/render/pictures.h"

#include <array>

namespace sunder {
namespace {

void add_hull_edges(const Hull& hull, const Vec3& center, std::vector<Line>& lines) {
    const Vec4 green(0.05F, 0.8F, 0.2F, 1);
    for (const HullFace& face : hull.faces) {
        for (std::size_t k = 0; k < face.count; ++k) {
            const std::uint16_t from = hull.corners[face.first + k];
            const std::uint16_t to = hull.corners[face.first + (k + 1) % face.count];
            if (from < to) lines.push_back({center + hull.points[from], center + hull.points[to], green});
        }
    }
}

}  // namespace

void PictureOptions::declare(Options& options, std::string_view subject) {
    options.start_group("Picture");
    options.output("--picture", ".png", path, text("Draw ", subject));
    options.choice("--show", show, {"collision", "bonds", "stress"}, "Lines to draw over it");
    options.add("--picture-size", "W,H", "In pixels; of one frame, in a strip",
                [this](const std::string& value) -> Status {
                    std::array<double, 2> size{};
                    SUNDER_TRY(parse_vector(value, size));
                    for (const double side : size) SUNDER_TRY(require_between("each side", side, 16, 4096));
                    width = static_cast<std::uint32_t>(size[0]);
                    height = static_cast<std::uint32_t>(size[1]);
                    return {};
                });
    options.vector("--view-from", "X,Y,Z", from, "The direction from the subject to the camera");
}

ViewDef PictureOptions::view_of(const Aabb& bounds, std::uint32_t default_width, std::uint32_t default_height) const {
    ViewDef view{.width = width > 0 ? width : default_width, .height = height > 0 ? height : default_height};
    const float aspect = static_cast<float>(view.width) / static_cast<float>(view.height);
    view.camera = from ? frame_bounds(bounds, aspect, *from) : frame_bounds(bounds, aspect);
    return view;
}

Status PictureOptions::add_image(const Image& image, FileBatch& outputs) const {
    const Result<std::vector<std::byte>> png = encode_png(image);
    SUNDER_TRY(png);
    return outputs.add(path, *png);
}

Status PictureOptions::add_picture(const RenderList& list, FileBatch& outputs) const {
    Result<Renderer> renderer = Renderer::offscreen();
    SUNDER_TRY(renderer);
    const Aabb box = bounds(list.drawables);
    ViewDef view = view_of(box);
    if (view.camera.eye.y > box.min.y) view.ground = box.min.y - 0.002F * glm::length(box.size());
    const Result<Image> image = renderer->picture(list, view);
    SUNDER_TRY(image);
    return add_image(*image, outputs);
}

Status PictureOptions::add_exploded(const Fragments& fragments, const Palette& palette, float spread,
                                    FileBatch& outputs) const {
    if (show == Overlay::stress) return invalid("--show stress needs loads and anchors; use it with `sunder run`");
    RenderList list{.drawables = exploded_view(fragments, std::make_shared<const Palette>(palette), spread)};
    const std::vector<Vec3> centers = exploded_centers(fragments, spread);
    if (show == Overlay::collision) {
        for (std::size_t n = 0; n < centers.size(); ++n) {
            for (const Hull& hull : fragments.pieces[n].hulls) add_hull_edges(hull, centers[n], list.lines);
        }
    } else if (show == Overlay::bonds) {
        for (const Bond& bond : fragments.bonds)
            list.lines.push_back({centers[bond.a], centers[bond.b], {1, 0.1F, 0.05F, 1}});
    }
    return add_picture(list, outputs);
}

}  // namespace sunder
