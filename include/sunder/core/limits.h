// Sizes past which Sunder refuses with ErrorCode::limit_exceeded. Each is far above real use.
#pragma once

#include <cstdint>

namespace sunder::limits {

inline constexpr std::uint32_t triangles = 10'000'000;   ///< In one mesh.
inline constexpr std::uint32_t pieces = 200'000;         ///< Sites in one fracture.
inline constexpr std::uint32_t bodies = 1'000'000;       ///< In one world.
inline constexpr std::uint32_t segments = 4096;          ///< In one cable.
inline constexpr std::uint32_t bones = 4096;             ///< In one skeleton or chain.
inline constexpr std::uint32_t nesting = 64;             ///< Brackets in a JSON file.
inline constexpr std::uint32_t threads = 256;            ///< In one ThreadPool.
inline constexpr std::uint64_t file_bytes = 1ULL << 30;  ///< In any file that is read.
inline constexpr std::uint32_t image_side = 16384;       ///< Pixels.
inline constexpr std::uint32_t scene_objects = 100'000;  ///< With their copies.
inline constexpr std::uint32_t scene_steps = 1'000'000;  ///< A scene's duration times its rate.
inline constexpr float coordinate = 1e9F;                ///< Metres from the origin, on any axis.

}  // namespace sunder::limits
