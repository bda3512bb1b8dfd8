#include "glass/curved/crack_projector.h"

#include "core/random.h"
#include "core/stack_vector.h"
#include "glass/plane_geometry.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double greatest_chart_error = 0.03;
/// A cell with more, however small it is made, holds the point at which the chart tears.
constexpr double torn_chart_error = 0.25;

/// Which cell of flat glass holds a point.
class CellFinder {
public:
    explicit CellFinder(const CrackMap& map) : map_(map) {
        std::vector<Aabb> boxes(map.cells.size());
        for (std::uint32_t cell = 0; cell < boxes.size(); ++cell) {
            map.for_edges_of(cell, [&](std::uint32_t edge) { boxes[cell].include(Vec3(map.start(edge), 0)); });
        }
        tree_ = BoxTree(boxes);
    }

    std::uint32_t operator()(const DVec2& point) {
        tree_.find(box_round(point, point), found_);
        const auto cell = std::ranges::find_if(found_, [&](std::uint32_t each) { return map_.contains(each, point); });
        return cell != found_.end() ? *cell : no_index;
    }

private:
    const CrackMap& map_;
    BoxTree tree_;
    std::vector<std::uint32_t> found_;
};

}  // namespace

template <class Height>
std::optional<std::array<CrackProjector::Crossing, 2>> CrackProjector::find_chord(std::uint32_t cell,
                                                                                  Height height) const {
    StackVector<Crossing, 8> crossings;
    map_.for_edges_of(cell, [&](std::uint32_t edge) {
        const double from = height(map_.edges[edge].from);
        const double to = height(map_.edges[CrackMap::twin(edge)].from);
        if ((from < 0) == (to < 0)) return;
        const double share = from / (from - to);
        if (std::min(share, 1 - share) * map_.length(edge) > snap_) {
            crossings.push_back({edge, share});
        } else {
            crossings.push_back({share < 0.5 ? edge : map_.edges[edge].next, 0});
        }
    });
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        for (std::size_t j = i + 1; j < crossings.size(); ++j) {
            const Crossing& a = crossings[i];
            const Crossing& b = crossings[j];
            if (a.edge != b.edge && has_room(a, b) && has_room(b, a)) return std::array{a, b};
        }
    }
    return std::nullopt;
}

CrackProjector::CrackProjector(CrackMap& map, std::uint32_t first_cell, const GlassSurface::Place& hit, double reach)
    : map_(map),
      first_cell_(first_cell),
      chart_(hit),
      finest_(std::max(reach / 200, 64 * map.clearance)),
      snap_(2 * map.clearance) {
    images_.reserve(2 * map.vertices.size());
    for (std::uint32_t vertex = 0; vertex < map.vertices.size(); ++vertex) images_.push_back(chart_(map.front(vertex)));
    for (std::uint32_t cell = first_cell; cell != no_index; cell = map.cells[cell].sibling) {
        for (std::size_t cells = 0; cells != map.cells.size();) {
            cells = map.cells.size();
            const Fit fit = fit_of(cell);
            const double radius = glm::length(fit.radius);
            // Round the hit a small error is a great one, as it would move the point from which the cracks start.
            const bool is_struck = glm::distance(fit.center, hit.point) <= radius;
            if (radius > finest_ && fit.error > greatest_chart_error * (is_struck ? finest_ / radius : 1)) {
                halve(cell, fit.center, fit.radius);
            }
        }
    }
}

CrackMap CrackProjector::blank() const {
    PaneBounds box;
    for (std::uint32_t cell = first_cell_; cell != no_index; cell = map_.cells[cell].sibling) {
        map_.for_edges_of(cell, [&](std::uint32_t edge) { make_room(box, images_[map_.edges[edge].from]); });
    }
    return *CrackMap::create(rectangle_of(box), relative_clearance * glm::distance(box.min, box.max));
}

void CrackProjector::press(const CrackMap& drawing, std::uint32_t hit) {
    // In a shuffled order, strokes divide a cell into the fewest parts.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
    for (std::uint32_t edge = 0; edge < drawing.edges.size(); edge += 2) {
        if (drawing.edges[edge].kind == EdgeKind::crack) order.emplace_back(scramble(edge), edge);
    }
    std::ranges::sort(order);
    std::vector<Aabb> boxes;
    boxes.reserve(order.size());
    for (const auto& [rank, edge] : order) boxes.push_back(box_round(drawing.start(edge), drawing.end(edge)));
    const BoxTree tree(boxes);

    std::vector<std::uint32_t> found;
    for (std::uint32_t cell = first_cell_, next = 0; cell != no_index; cell = next) {
        next = map_.cells[cell].sibling;
        if (glm::length(image_of(cell)) > finest_ && fit_of(cell).error > torn_chart_error) continue;
        Aabb box;
        map_.for_edges_of(cell, [&](std::uint32_t edge) { box.include(Vec3(images_[map_.edges[edge].from], 0)); });
        tree.find(box, found);
        std::vector<Stroke> strokes;
        strokes.reserve(found.size());
        for (const std::uint32_t i : found)
            strokes.push_back({drawing.start(order[i].second), drawing.end(order[i].second)});
        draw(cell, std::move(strokes));
    }

    CellFinder cell_at(drawing);
    std::vector<std::uint32_t> labels(map_.cells.size());
    for (std::uint32_t cell = first_cell_; cell != no_index; cell = map_.cells[cell].sibling) {
        labels[cell] = cell_at(image_of(cell));
    }
    for (std::uint32_t cell = first_cell_; cell != no_index; cell = map_.cells[cell].sibling) {
        map_.for_edges_of(cell, [&](std::uint32_t edge) {
            if (map_.stops_cracks(edge) || labels[map_.edges[CrackMap::twin(edge)].cell] == labels[cell]) return;
            map_.mark(edge, EdgeKind::crack, hit);
        });
    }
}

CrackProjector::Fit CrackProjector::fit_of(std::uint32_t cell) const {
    Fit fit;
    double corners = 0;
    map_.for_edges_of(cell, [&](std::uint32_t edge) {
        fit.center += map_.front(map_.edges[edge].from);
        ++corners;
    });
    fit.center /= corners;
    const DVec2 image = chart_(fit.center);
    fit.error = glm::distance(image, image_of(cell));
    map_.for_edges_of(cell, [&](std::uint32_t edge) {
        const DVec3 radius = map_.front(map_.edges[edge].from) - fit.center;
        if (length_squared(radius) > length_squared(fit.radius)) fit.radius = radius;
        const Crossing middle{edge, 0.5};
        fit.error = std::max(fit.error, glm::distance(chart_(place_of(middle)), image_of(middle)));
    });
    fit.error /= std::max(glm::length(image), glm::length(fit.radius)) + finest_;
    return fit;
}

DVec2 CrackProjector::image_of(std::uint32_t cell) const {
    DVec3 sum{0};
    map_.for_edges_of(cell, [&](std::uint32_t edge) { sum += DVec3(images_[map_.edges[edge].from], 1); });
    return DVec2(sum) / sum.z;
}

void CrackProjector::halve(std::uint32_t cell, const DVec3& point, const DVec3& normal) {
    const auto chord =
        find_chord(cell, [&](std::uint32_t vertex) { return glm::dot(map_.front(vertex) - point, normal); });
    if (!chord) return;
    auto vertex = static_cast<std::uint32_t>(map_.vertices.size());
    cut(*chord);
    for (; vertex < map_.vertices.size(); ++vertex) images_[vertex] = chart_(map_.front(vertex));
}

// A binary space partition: a stroke that reaches into a cell cuts it right across.
void CrackProjector::draw(std::uint32_t cell, std::vector<Stroke> strokes) {
    std::vector<std::pair<std::uint32_t, std::vector<Stroke>>> waiting;
    waiting.emplace_back(cell, std::move(strokes));
    while (!waiting.empty()) {
        auto& [part, left] = waiting.back();
        if (left.empty()) {
            waiting.pop_back();
            continue;
        }
        const DVec2 start = left.back()[0];
        const DVec2 along = left.back()[1] - start;
        left.pop_back();
        const auto height = [&](const DVec2& image) { return flat::cross(along, image - start); };
        const auto chord = find_chord(part, [&](std::uint32_t vertex) { return height(images_[vertex]); });
        if (!chord) continue;
        const double one = glm::dot(image_of((*chord)[0]) - start, along) / length_squared(along);
        const double other = glm::dot(image_of((*chord)[1]) - start, along) / length_squared(along);
        if (std::max(one, other) < 1e-6 || std::min(one, other) > 1 - 1e-6) continue;

        cut(*chord);
        const auto added = static_cast<std::uint32_t>(map_.cells.size() - 1);
        const double side = height(image_of(added)) > height(image_of(part)) ? 1 : -1;
        std::vector<Stroke> beyond;
        std::erase_if(left, [&](const Stroke& stroke) {
            const DVec2 heights = side * DVec2(height(stroke[0]), height(stroke[1]));
            if (heights.x > 0 || heights.y > 0) beyond.push_back(stroke);
            return heights.x >= 0 && heights.y >= 0;
        });
        waiting.emplace_back(added, std::move(beyond));
    }
}

/// Whether the part of a cell that runs from one crossing round to another has any width.
bool CrackProjector::has_room(const Crossing& from, const Crossing& to) const {
    const DVec3 start = place_of(from);
    const DVec3 along = normalize_or(place_of(to) - start, DVec3(0));
    for (std::uint32_t edge = from.edge; edge != to.edge;) {
        edge = map_.edges[edge].next;
        const DVec3 offset = map_.front(map_.edges[edge].from) - start;
        if (length_squared(offset - along * glm::dot(offset, along)) > snap_ * snap_ / 4) return true;
    }
    return false;
}

DVec3 CrackProjector::place_of(const Crossing& crossing) const {
    return glm::mix(map_.front(map_.edges[crossing.edge].from),
                    map_.front(map_.edges[CrackMap::twin(crossing.edge)].from), crossing.share);
}

DVec2 CrackProjector::image_of(const Crossing& crossing) const {
    return glm::mix(images_[map_.edges[crossing.edge].from], images_[map_.edges[CrackMap::twin(crossing.edge)].from],
                    crossing.share);
}

void CrackProjector::cut(const std::array<Crossing, 2>& chord) {
    const auto edge_from = [&](const Crossing& crossing) {
        if (crossing.share == 0) return crossing.edge;
        images_.push_back(image_of(crossing));
        return map_.split_curved_edge(crossing.edge, crossing.share);
    };
    const std::uint32_t from = edge_from(chord[0]);
    map_.divide_cell(from, {}, edge_from(chord[1]), 0);
    map_.mark(static_cast<std::uint32_t>(map_.edges.size() - 1), EdgeKind::seam, 0);
}

}  // namespace sunder
