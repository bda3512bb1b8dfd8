#pragma once

#include "io/json_reader.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace sunder::gltf {

/// The bytes of a buffer view. `keys` are those of its EXT_meshopt_compression or KHR_meshopt_compression.
Result<std::vector<std::byte>> decode_meshopt(const JsonField& keys, std::span<const std::byte> packed);

struct DracoMesh {
    struct Attribute {
        std::size_t width = 0;
        std::vector<float> values;  ///< `width` for each vertex. Integers are as they are stored, and not normalised.
    };

    std::vector<std::uint32_t> indices;
    std::map<std::uint32_t, Attribute> attributes;  ///< By Draco's id.
};

Result<DracoMesh> decode_draco(std::span<const std::byte> packed);

}  // namespace sunder::gltf
