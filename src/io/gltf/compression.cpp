#include "io/gltf/compression.h"

#include "core/errors.h"
#include "io/gltf/document.h"
#include "sunder/core/limits.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <array>

namespace sunder::gltf {
namespace {

enum class MeshoptMode : std::uint8_t { attributes, triangles, indices };
enum class MeshoptFilter : std::uint8_t { none, octahedral, quaternion, exponential, color };

/// The decoders only assert these.
bool suits(MeshoptMode mode, MeshoptFilter filter, std::size_t count, std::size_t stride) {
    if (mode == MeshoptMode::triangles && count % 3 != 0) return false;
    if (mode != MeshoptMode::attributes) return filter == MeshoptFilter::none && (stride == 2 || stride == 4);
    if (filter == MeshoptFilter::quaternion) return stride == 8;
    if (filter == MeshoptFilter::octahedral || filter == MeshoptFilter::color) return stride == 4 || stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

Result<std::vector<std::byte>> decode_meshopt(const JsonField& keys, std::span<const std::byte> packed) {
    MeshoptMode mode{};
    MeshoptFilter filter{};
    keys["mode"].required().read_choice(mode, {"ATTRIBUTES", "TRIANGLES", "INDICES"});
    keys["filter"].read_choice(filter, {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"});
    const std::size_t count = value_or(keys["count"].required(), 0U);
    const std::size_t stride = value_or(keys["byteStride"].required(), 0U);
    if (!suits(mode, filter, count, stride) || count > limits::file_bytes / stride) {
        return fail(ErrorCode::bad_data, "its meshopt data cannot have ", count, " entries of ", stride, " bytes");
    }
    std::vector<std::byte> plain(count * stride);
    using Decoder = decltype(&meshopt_decodeVertexBuffer);
    const std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                          meshopt_decodeIndexSequence};
    const Decoder decode = decoders[static_cast<std::size_t>(mode)];
    if (decode(plain.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) !=
        0) {
        return fail(ErrorCode::bad_data, "its meshopt data is damaged");
    }
    if (filter == MeshoptFilter::octahedral) meshopt_decodeFilterOct(plain.data(), count, stride);
    if (filter == MeshoptFilter::quaternion) meshopt_decodeFilterQuat(plain.data(), count, stride);
    if (filter == MeshoptFilter::exponential) meshopt_decodeFilterExp(plain.data(), count, stride);
    if (filter == MeshoptFilter::color) meshopt_decodeFilterColor(plain.data(), count, stride);
    return plain;
}

Result<DracoMesh> decode_draco(std::span<const std::byte> packed) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    draco::Mesh source;
    if (const draco::Status decoded = draco::Decoder().DecodeBufferToGeometry(&buffer, &source); !decoded.ok()) {
        return fail(ErrorCode::bad_data, "its Draco data is damaged: ", decoded.error_msg_string());
    }
    DracoMesh mesh;
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (const draco::PointIndex corner : source.face(face)) mesh.indices.push_back(corner.value());
    }
    for (std::int32_t i = 0; i < source.num_attributes(); ++i) {
        draco::PointAttribute& stored = *source.attribute(i);
        stored.set_normalized(false);  // The accessor says whether it is.
        auto& [width, values] = mesh.attributes[stored.unique_id()];
        width = stored.num_components();
        values.resize(width * source.num_points());
        for (draco::PointIndex point(0); point < source.num_points(); ++point) {
            stored.ConvertValue(stored.mapped_index(point), &values[width * point.value()]);
        }
    }
    return mesh;
} catch (const std::exception&) {
    return fail(ErrorCode::bad_data, "its Draco data is damaged: it asks for more memory than there is");
}

}  // namespace sunder::gltf
