// One pane of glass as it cracks and comes apart, with no physics. Everything is in the pane's space.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/glass/glass_def.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/polygon.h"
#include "sunder/mesh/shape.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

class Archive;
struct GlassState;

/// The render materials of a glass mesh. Its groups are front_group, back_group and edge_group. The material
/// `m` of a pane's surface is `m + 1` here, but for the first: see glass_palette().
inline constexpr std::uint16_t glass_face_material = 0;
inline constexpr std::uint16_t glass_edge_material = 1;

enum class ShardState : std::uint8_t {
    held,    ///< Still in the pane.
    loose,   ///< Released.
    dust,    ///< Too small to be a body.
    broken,  ///< Later shards have taken its place. The shards in the other states tile the pane.
};

/// Shards are numbered in the order that they were made. Number 0 is the whole pane. If that has several separate
/// sheets it is `broken` from the start, and they come next.
struct Shard {
    ShardState state = ShardState::held;
    double area = 0;  ///< Its volume over the pane's thickness.
    DVec2 center{0};
    std::uint32_t parent = 0;  ///< The shard that it was broken from.
    double z = 0;              ///< Of its centre of mass.

    DVec3 place() const { return {center, z}; }
};

struct ReleasedShard {
    std::uint32_t id = 0;
    Piece piece;             ///< With its hulls. UVs run from 0 to 1 over the box round the pane, or are the surface's.
    float release_time = 0;  ///< Seconds after the hit. Until then it stays where it was.
    Vec3 velocity{0};
    Vec3 spin{0};        ///< In rad/s.
    bool burst = false;  ///< Knocked out by the hit itself, rather than left without support.
};

/// Glass for a particle system.
struct GlassDust {
    std::uint32_t id = 0;  ///< The shard that it was.
    Vec3 center{0};
    Vec3 velocity{0};
    float area = 0;
    float mass = 0;
    float release_time = 0;
};

/// All the held shards as one mesh and one collider.
struct GlassRemainder {
    Mesh mesh;
    std::vector<Hull> hulls;
    double area = 0;
};

struct GlassBreak {
    bool touched = false;             ///< False if the hit went through a gap. Nothing has then changed.
    Vec2 point{0};                    ///< Where the cracks start.
    std::uint32_t radial_cracks = 0;  ///< How many start there.
    GlassRemainder remainder;         ///< Empty after a miss, and after break_shard().
    std::vector<ReleasedShard> released;
    std::vector<GlassDust> dust;
    float impulse = 0;  ///< The momentum, in N s, that the projectile loses.
    float z = 0;        ///< Of the point.
    Vec3 normal{0, 0, 1};

    Vec3 place() const { return {point, z}; }
};

/// A straight stretch of crack, for a shader or a decal.
struct Crack {
    Vec2 from{0};
    Vec2 to{0};
    float from_time = 0;  ///< When the crack reaches each end, in seconds after its hit.
    float to_time = 0;
    std::uint32_t hit = 0;    ///< Counts the blows that have touched the glass, from 0.
    std::uint32_t left = 0;   ///< The shards on its two sides. They are the same for a hairline, which parts
    std::uint32_t right = 0;  ///< nothing.
    float from_z = 0;         ///< In a pane with a surface, a crack lies on the front,
    float to_z = 0;
    Vec3 through{0};  ///< and this is the way from there to the back.
};

/// A point of a pane, and the sheet that it is in.
struct GlassPlace {
    Vec3 point{0};
    Vec3 normal{0, 0, 1};
    Aabb bounds;  ///< Of the sheet.
    bool cracked = false;
};

class Glass {
public:
    static Result<Glass> create(const GlassDef& def = {});

    /// Its cracks and shards as versioned, checksummed bytes.
    std::vector<std::byte> save() const;
    /// The def must have the outline of the saved glass. All else may differ, and bears only on later hits. A pane
    /// with a surface must have the same one, and the same thickness.
    static Result<Glass> load(const GlassDef& def, std::span<const std::byte> bytes);

    Glass(Glass&&) noexcept;
    Glass& operator=(Glass&&) noexcept;
    ~Glass();

    /// Cracks the held glass that the projectile touches, and releases what it knocks out or leaves without support.
    /// The new cracks stop at earlier ones.
    Result<GlassBreak> hit(const GlassHit& hit);

    /// As hit(), but all the glass comes down, whatever held it.
    Result<GlassBreak> shatter(const GlassHit& hit);

    /// The pattern alone: cracks as hit() does, but every shard stays held, and no remainder is made.
    Result<GlassBreak> crack(const GlassHit& hit);

    /// Breaks a loose shard into a few more, as when it lands. The hit's point is where it lay in the pane, and the
    /// velocities of the new shards are relative to the old one.
    Result<GlassBreak> break_shard(std::uint32_t id, const GlassHit& hit);

    /// Releases all that is held, as when the frame is gone. An unbroken pane comes out whole.
    GlassBreak let_go();

    /// Releases these held shards, marked as `burst`, and whatever that leaves with no path to the frame.
    Result<GlassBreak> take_out(std::span<const std::uint32_t> ids);

    /// With the mean thickness that its surface was modelled with, if it has one.
    const GlassDef& def() const;
    /// Whether that is so.
    bool has_modelled_thickness() const;
    /// Nothing has touched it.
    bool is_whole() const;
    Aabb bounds() const;
    double area() const;
    double held_area() const;

    /// By id. The next change to the glass ends the span's life.
    std::span<const Shard> shards() const;

    /// The shard, in any state but `broken`, that lay nearest to a point of the pane.
    std::uint32_t shard_at(const Vec2& point, float z = 0) const;

    /// The point of the surface, broken or not, that is nearest to another. For a flat pane, the point of its box.
    GlassPlace nearest(const Vec3& point) const;

    /// A shard's shape, with a counter-clockwise outline, and its solid. Both refuse a broken shard, and a
    /// pane with a surface has no outlines.
    Result<Polygon> outline(std::uint32_t id) const;
    Result<Piece> piece(std::uint32_t id) const;

    /// Which shards lie side by side in the pane, by id, leaving out dust.
    std::vector<Bond> bonds() const;
    GlassRemainder remainder() const;
    std::vector<Crack> cracks() const;

    /// The hairlines between the dice of broken tempered glass, about three to a die. They are worked out anew on
    /// each call, which takes far longer than the hit did.
    std::vector<Crack> dice_cracks() const;

    /// For Sunder's own use. It reads into whole glass, which is not to be used after a failure.
    friend Status transfer_cracks(Archive& archive, Glass& glass);
    /// For Sunder's own use.
    friend GlassState& state_of(Glass& glass);
    friend const GlassState& state_of(const Glass& glass);

private:
    struct State;
    explicit Glass(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace sunder
