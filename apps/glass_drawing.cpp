#include "glass_drawing.h"

#include "core/errors.h"
#include "core/random.h"
#include "sunder/glass/appearance.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

std::string svg_point(const DVec2& point) {
    return text(1000 * point.x, ' ', 0 - 1000 * point.y);
}

std::string svg_path(const Polygon& polygon) {
    std::string path;
    const auto add_ring = [&](const std::vector<DVec2>& ring) {
        for (const DVec2& point : ring) path += text(&point == ring.data() ? 'M' : 'L', svg_point(point));
        path += 'Z';
    };
    add_ring(polygon.outline);
    for (const std::vector<DVec2>& hole : polygon.holes) add_ring(hole);
    return path;
}

/// In paths of a few hundred lines, as some readers refuse a very long attribute.
std::string svg_lines(std::string_view name, std::span<const Crack> cracks, double width) {
    constexpr std::size_t lines_a_path = 500;
    std::string svg = text("<g id=\"", name, R"(" fill="none" stroke="#eafcff" stroke-linecap="round" stroke-width=")",
                           width, "\">\n");
    for (std::size_t first = 0; first < cracks.size(); first += lines_a_path) {
        svg += "<path d=\"";
        for (const Crack& crack : cracks.subspan(first, std::min(lines_a_path, cracks.size() - first))) {
            svg += text('M', svg_point(crack.from), 'L', svg_point(crack.to));
        }
        svg += "\"/>\n";
    }
    return svg + "</g>\n";
}

/// The pane's outline, with the frame's bars outside it.
Mesh frame_round(const Polygon& shape, float bar, float depth) {
    Mesh frame;
    const std::vector<DVec2>& ring = shape.outline;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const DVec2 along = glm::normalize(ring[(i + 1) % ring.size()] - ring[i]) * double{bar};
        const DVec2 out(along.y, -along.x);
        const DVec2& from = ring[i];
        const DVec2& to = ring[(i + 1) % ring.size()];
        const DVec2 next = glm::normalize(ring[(i + 2) % ring.size()] - to) * double{bar};
        // Each bar runs on to fill the corner, as far as the outline turns there.
        const DVec2 end = to + along * std::max(0.0, -glm::dot(out, next) / length_squared(next));
        if (const Result<Mesh> side = extrude({{from, from + out, end + out, end}, {}}, depth)) append(frame, *side);
    }
    return frame;
}

Drawable painted(Mesh mesh, const Vec3& color) {
    // As a metal, black mirrors next to nothing.
    const Palette paint{{.base_color = Vec4(color, 1), .metallic = color == Vec3(0) ? 1.0F : 0.0F, .roughness = 1}};
    return {std::make_shared<const Mesh>(std::move(mesh)), std::make_shared<const Palette>(paint)};
}

/// A shard's mesh where it lies in the pane. No two shards sit quite flush, so each mirrors another part of the sky.
Mesh askew(Piece piece, std::uint32_t seed) {
    const Vec3 tilt(Random(seed).in_ball() * 0.09);
    for (Vec3& normal : piece.mesh.normals) normal = glm::normalize(normal + tilt);
    for (Vec3& position : piece.mesh.positions) position += Vec3(piece.center);
    return std::move(piece.mesh);
}

/// The glass that is in place once the hits have knocked out what they do, with its cracks.
Result<Mesh> struck_glass(Glass& glass, std::span<const GlassHit> hits, float crack_width) {
    std::vector<bool> falling(1);
    for (const GlassHit& hit : hits) {
        const Result<GlassBreak> result = glass.hit(hit);
        SUNDER_TRY(result);
        if (!result->touched) continue;
        // Glass that comes down as a whole would leave nothing to look at.
        falling.assign(glass.shards().size(), false);
        for (const ReleasedShard& shard : result->released)
            falling[shard.id] = !shard.burst && (glass.held_area() == 0 || glass.def().surface);
    }
    const auto is_shown = [&](std::uint32_t id) { return glass.shards()[id].state == ShardState::held || falling[id]; };
    Mesh mesh;
    for (std::uint32_t id = 0; id < glass.shards().size(); ++id) {
        if (is_shown(id)) append(mesh, askew(*glass.piece(id), id));
    }
    const auto add_cracks = [&](std::vector<Crack> cracks, float width) {
        std::erase_if(cracks, [&](const Crack& crack) { return !is_shown(crack.left) && !is_shown(crack.right); });
        append(mesh, crack_ribbons(cracks, width));
    };
    if (glass.def().kind != GlassKind::tempered) add_cracks(glass.cracks(), crack_width);
    add_cracks(glass.dice_cracks(), std::min(crack_width, glass.def().dice_size / 8));
    return mesh;
}

}  // namespace

Result<std::string> glass_svg(const Glass& glass, std::span<const std::uint32_t> shards) {
    const Aabb box = pane_bounds(glass.def());
    const DVec2 size = 1000.0 * DVec2(box.size());
    std::string svg = text(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", size.x, R"(mm" height=")", size.y,
                           R"(mm" viewBox=")", svg_point({box.min.x, box.max.y}), ' ', size.x, ' ', size.y, "\">\n",
                           R"(<g id="pieces" fill="#27454f" fill-rule="evenodd">)", '\n');
    for (std::size_t n = 0; n < shards.size(); ++n) {
        const Result<Polygon> outline = glass.outline(shards[n]);
        SUNDER_TRY(outline);
        svg += text("<path id=\"piece_", n, "\" d=\"", svg_path(*outline), "\"/>\n");
    }
    svg += "</g>\n<g id=\"dust\" fill=\"#bfdde2\">\n";
    for (std::uint32_t id = 0; id < glass.shards().size(); ++id) {
        if (glass.shards()[id].state != ShardState::dust) continue;
        svg += text("<path d=\"", svg_path(*glass.outline(id)), "\"/>\n");
    }
    const double width = std::max(size.x, size.y) / 1000;
    svg += "</g>\n" + svg_lines("cracks", glass.cracks(), width);
    if (glass.def().kind == GlassKind::tempered) {
        svg += svg_lines("dice", glass.dice_cracks(), std::min(width, 100.0 * glass.def().dice_size));
    }
    return svg + "</svg>\n";
}

Status add_glass_picture(const GlassDef& def, const Palette& palette, std::span<const GlassHit> hits,
                         const PictureOptions& picture, FileBatch& outputs) {
    Result<Glass> glass = Glass::create(def);
    SUNDER_TRY(glass);
    const Aabb box = pane_bounds(def);
    const float size = glm::length(box.size());
    const float bar = size / 50;
    RenderList list;
    if (!def.surface)
        list.drawables.push_back(
            painted(frame_round(*glass->outline(0), bar, def.thickness + bar), {0.1F, 0.05F, 0.025F}));

    Result<Mesh> mesh = struck_glass(*glass, hits, size / 900);
    SUNDER_TRY(mesh);
    list.drawables.push_back(
        {std::make_shared<const Mesh>(*std::move(mesh)), std::make_shared<const Palette>(palette)});

    PictureOptions from_the_front = picture;
    from_the_front.from =
        picture.from.value_or(def.surface ? glass->nearest(hits[0].place()).normal : Vec3(0.22F, 0.02F, 1));
    ViewDef view = from_the_front.view_of(box.grown(bar));
    const Vec3 behind = box.center() - size * glm::normalize(*from_the_front.from);
    Drawable backdrop = painted(box_mesh({20 * size, 20 * size, bar}), Vec3(0));
    backdrop.transform = to_matrix(Pose{behind, rotation_between({0, 0, 1}, glm::normalize(*from_the_front.from))});
    list.drawables.push_back(std::move(backdrop));
    view.shadows = false;

    Result<Renderer> renderer = Renderer::offscreen();
    SUNDER_TRY(renderer);
    const Result<Image> image = renderer->picture(list, view);
    SUNDER_TRY(image);
    return picture.add_image(*image, outputs);
}

}  // namespace sunder
