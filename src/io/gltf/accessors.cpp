// Section 3.6.2 of the glTF 2.0 specification, and KHR_mesh_quantization.
#include "io/gltf/accessors.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace sunder::gltf {
namespace {

/// Calls `visit` with a zero of the component's type, if it is one.
template <class Visit>
bool with_type_of(std::uint32_t component, Visit visit) {
    const auto is = [&](std::uint32_t code, auto zero) { return component == code && (visit(zero), true); };
    return is(5120, std::int8_t{}) || is(5121, std::uint8_t{}) || is(5122, std::int16_t{}) ||
           is(5123, std::uint16_t{}) || is(5125, std::uint32_t{}) || is(5126, float{});
}

std::uint32_t component_of(const JsonField& keys) {
    return value_or(keys["componentType"].required(), 0U);
}

void normalize(const JsonField& accessor, std::vector<float>& values) {
    if (!value_or(accessor["normalized"], false)) return;
    with_type_of(component_of(accessor), [&]<class Stored>(Stored) {
        if constexpr (std::is_integral_v<Stored>) {
            for (float& value : values)
                value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
        }
    });
}

}  // namespace

template <class T>
std::vector<T> Accessors::read_view(const JsonField& keys, std::uint32_t component, std::size_t count,
                                    std::size_t width) const {
    const Result<Bytes> bytes = document_.view(root_, keys["bufferView"]);
    if (!root_.check(bytes)) return {};
    std::vector<T> values;
    const bool is_known = with_type_of(component, [&]<class Stored>(Stored stored) {
        if (std::is_integral_v<T> && !std::is_integral_v<Stored>)
            return keys.refuse(invalid("indices must be integers"));
        const std::size_t size = width * sizeof stored;
        const std::size_t offset = value_or(keys["byteOffset"], 0U);
        const std::size_t stride =
            std::max<std::size_t>(size, value_or(follow(keys["bufferView"], root_["bufferViews"])["byteStride"], 0U));
        if (count > 0 && offset + (count - 1) * stride + size > bytes->size()) {
            return keys.refuse(
                fail(ErrorCode::bad_data, "its ", count, " elements run past the end of its buffer view"));
        }
        values.resize(count * width);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t k = 0; k < width; ++k) {
                std::memcpy(&stored, &(*bytes)[offset + i * stride + k * sizeof stored], sizeof stored);
                values[i * width + k] = static_cast<T>(stored);  // NOLINT(*-signed-char-misuse)
            }
        }
    });
    if (!is_known) keys.refuse(fail(ErrorCode::bad_data, component, " is not a component type"));
    return values;
}

template <class T>
std::vector<T> Accessors::read(const JsonField& accessor, std::size_t width) const {
    std::uint32_t count = 0;
    accessor["count"].required().read_between(count, 0, width > 4 ? 0xFFFF : 3.0 * limits::triangles);
    if (accessor.has_failed()) return {};
    std::vector<T> values = accessor["bufferView"] ? read_view<T>(accessor, component_of(accessor), count, width)
                                                   : std::vector<T>(count * width);
    const JsonField sparse = accessor["sparse"];
    if (!sparse) return values;

    const std::uint32_t changes = value_or(sparse["count"].required(), 0U);
    const auto places = read_view<std::uint32_t>(sparse["indices"], component_of(sparse["indices"]), changes, 1);
    const auto changed = read_view<T>(sparse["values"], component_of(accessor), changes, width);
    for (std::size_t i = 0; i < changes; ++i) {
        if (i < places.size() && places[i] >= count) sparse.refuse(invalid("it changes an element that is not there"));
        if (accessor.has_failed()) return {};
        std::copy_n(&changed[i * width], width, &values[places[i] * width]);
    }
    return values;
}

Elements Accessors::elements(const JsonField& index) const {
    const JsonField accessor = follow(index, root_["accessors"]);
    if (!accessor) return {};
    // Nothing that is read has the smaller matrices, whose columns are padded.
    constexpr std::array<std::size_t, 5> widths{1, 2, 3, 4, 16};
    std::size_t type = 0;
    accessor["type"].required().read_choice(type, {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"});
    Elements elements{widths[type], read<float>(accessor, widths[type])};
    normalize(accessor, elements.values);
    return elements;
}

Elements Accessors::elements(const JsonField& index, const DracoMesh::Attribute& decoded) const {
    Elements elements{std::max<std::size_t>(decoded.width, 1), decoded.values};
    normalize(follow(index, root_["accessors"]), elements.values);
    return elements;
}

std::vector<std::uint32_t> Accessors::indices(const JsonField& index) const {
    const JsonField accessor = follow(index, root_["accessors"]);
    return accessor ? read<std::uint32_t>(accessor, 1) : std::vector<std::uint32_t>();
}

}  // namespace sunder::gltf
