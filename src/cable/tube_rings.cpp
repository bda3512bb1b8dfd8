#include "cable/tube_rings.h"

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cable/tube_rings.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE {

void write_ring_lanes(std::span<const TubeRing> rings, std::span<const Vec2> circle, TubeVertex* vertices) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr std::size_t floats = 16;
    static_assert(sizeof(TubeVertex) == floats * sizeof(float));
    constexpr hn::CappedTag<float, floats> d;
    const auto load = [&](const TubeVertex& vertex, std::size_t i)
                          HWY_ATTR { return hn::LoadU(d, reinterpret_cast<const float*>(&vertex) + i); };
    const TubeVertex step{.uv = {0, 1 / static_cast<float>(circle.size() - 1)}, .color = Vec4(0)};
    for (const TubeRing& ring : rings) {
        for (std::size_t i = 0; i < floats; i += hn::Lanes(d)) {
            auto middle = load(ring.middle, i);
            const auto by_cosine = load(ring.by_cosine, i);
            const auto by_sine = load(ring.by_sine, i);
            const auto by_side = load(step, i);
            TubeVertex* vertex = vertices;
            for (const Vec2& turn : circle) {
                const auto out = hn::Add(hn::Mul(hn::Set(d, turn.x), by_cosine), hn::Mul(hn::Set(d, turn.y), by_sine));
                hn::StoreU(hn::Add(middle, out), d, reinterpret_cast<float*>(vertex++) + i);
                middle = hn::Add(middle, by_side);
            }
        }
        vertices += circle.size();
        vertices[-1].uv.y = 1;
    }
}

}  // namespace sunder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT(write_ring_lanes);

void write_rings(std::span<const TubeRing> rings, std::span<const Vec2> circle, TubeVertex* vertices) {
    HWY_DYNAMIC_DISPATCH(write_ring_lanes)(rings, circle, vertices);
}

}  // namespace sunder
#endif
