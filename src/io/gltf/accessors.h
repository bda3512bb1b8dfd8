#pragma once

#include "io/gltf/compression.h"
#include "io/gltf/document.h"

#include <cstdint>
#include <vector>

namespace sunder::gltf {

/// An accessor's elements as floats, with normalised integers brought to their range.
struct Elements {
    std::size_t width = 1;
    std::vector<float> values;

    std::size_t size() const { return values.size() / width; }

    /// What the element lacks is taken from `rest`.
    template <class Vector>
    Vector get(std::size_t index, Vector rest = Vector(0)) const {
        for (std::size_t i = 0; i < std::min<std::size_t>(width, Vector::length()); ++i) {
            rest[static_cast<int>(i)] = values[index * width + i];
        }
        return rest;
    }
};

/// Each takes the place in the JSON that names an accessor. If that is empty so is the result; and on a fault too,
/// which the JSON's reader then holds.
class Accessors {
public:
    Accessors(Document& document, JsonField root) : document_(document), root_(std::move(root)) {}

    Elements elements(const JsonField& index) const;
    std::vector<std::uint32_t> indices(const JsonField& index) const;

    /// An accessor whose values Draco has given.
    Elements elements(const JsonField& index, const DracoMesh::Attribute& decoded) const;

private:
    template <class T>
    std::vector<T> read(const JsonField& accessor, std::size_t width) const;
    template <class T>
    std::vector<T> read_view(const JsonField& keys, std::uint32_t component, std::size_t count,
                             std::size_t width) const;

    Document& document_;
    JsonField root_;
};

}  // namespace sunder::gltf
