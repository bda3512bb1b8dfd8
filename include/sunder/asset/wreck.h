// One object made from an asset, with the damage that it has taken. It adds shape to a Structure, and needs no
// physics. Everything is in the asset's space.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/asset/settings.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/structure/structure.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace sunder {

class CutJob;

/// Shattering a piece again, where it is hit.
struct Refracture {
    std::uint32_t depth = 0;   ///< How many times over: up to 8.
    std::uint32_t pieces = 8;  ///< Each time: from 2 to 1,000.
    float least_size = 0.05F;  ///< Smaller pieces stay whole.
    bool operator==(const Refracture&) const = default;
};

struct WreckDef {
    AssetPtr asset;
    std::vector<Aabb> anchors;  ///< A piece that reaches into one never yields. Each must reach a piece.
    bool stress = false;
    StressDef stress_def;
    float solidity = 1;  ///< Multiplies that of its materials.
    Refracture refracture;
    WreckSettings settings;
    /// A piece that reaches into one is bonded to the ground, and can be broken off it. Each must reach a piece.
    std::vector<Aabb> foundations;
    bool refracture_by_contact = true;  ///< If not, collide() shatters no piece again.
};

/// Something that runs into a piece.
struct Impact {
    std::uint32_t piece = 0;
    Vec3 point{0};
    float speed = 0;         ///< At which the two close.
    float mass = 1;          ///< What the contact feels: its impulse over its speed.
    float force = 0;         ///< In newtons. More than the piece can bear crushes it, at any speed.
    float width = 0;         ///< Of what strikes: a wide thing makes a wide hole.
    std::uint8_t grain = 0;  ///< As in Blow. Above zero no piece is shattered again.
};

struct ImpactOutcome {
    BlowOutcome blow;
    bool crushed = false;
    float reach = 0;       ///< How far from the point the damage could go.
    float exit_speed = 0;  ///< At which they still close. Zero if the piece stood firm.
};

/// A second fracture of one piece. The same cuts, in the same order, give the same subpieces and numbers anywhere.
struct PieceCut {
    std::uint32_t piece = 0;
    Vec3 point{0};
    Vec3 normal{0};           ///< Of a plane to slice along. With zero, the piece is shattered round `point`.
    std::uint32_t parts = 8;  ///< Of a shattering: from 2 to 1,000.
    std::uint32_t seed = 0;
    bool operator==(const PieceCut&) const = default;
};

/// A plane, or a convex part of one.
struct Blade {
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
    std::vector<Vec3> outline;  ///< Points round the part that cuts. With none, the whole plane does.
};

/// What an edge passes through on its way from one place to another.
Result<Blade> swept_blade(const Vec3& hilt_from, const Vec3& tip_from, const Vec3& hilt_to, const Vec3& tip_to);
Blade transformed(Blade blade, const Pose& pose);
Status validate(const Blade& blade);

/// What some pieces weigh together.
struct LumpMass {
    float mass = 0;
    float volume = 0;
    Vec3 center{0};
    Mat3 inertia{0};  ///< About `center`.
};

/// The side of a cube of this volume: what is meant by the size of a piece or a lump.
float size_of_volume(double volume);

/// A copy shares the asset and the solved stress. Piece numbers must be below piece_count() unless a call gives a
/// Status or a Result.
class Wreck {
public:
    static Result<Wreck> create(const WreckDef& def);

    /// Its damage as versioned, checksummed bytes, with the subpieces of its cuts and a copy of its asset.
    std::vector<std::byte> save() const;
    /// Its islands are found anew, under other numbers. If the def's asset is another fracture of the same model,
    /// the wreck has the saved one in its place.
    static Result<Wreck> load(WreckDef def, std::span<const std::byte> bytes);

    const AssetPtr& asset() const { return asset_; }
    const WreckSettings& settings() const { return settings_; }
    float solidity() const { return solidity_; }
    Structure& structure() { return structure_; }
    const Structure& structure() const { return structure_; }

    /// Those of the asset, then the subpieces of each cut. It counts pieces that are gone too.
    std::uint32_t piece_count() const { return structure_.graph().piece_count(); }
    const Piece& piece(std::uint32_t piece) const;
    /// The same, to keep for longer than the wreck.
    std::shared_ptr<const Piece> shared_piece(std::uint32_t piece) const;
    const Aabb& bounds_of(std::uint32_t piece) const;
    /// How many cuts it took to make the piece: zero for one of the asset's.
    std::uint32_t depth_of(std::uint32_t piece) const;
    /// The piece that it was cut from, or no_index.
    std::uint32_t parent_of(std::uint32_t piece) const;
    LumpMass mass_of(std::span<const std::uint32_t> pieces) const;

    /// Whether any of the piece lies inside `box`, whose space `box_pose` places. To touch it is not enough.
    bool reaches_into(std::uint32_t piece, const Aabb& box, const Pose& box_pose = {}) const;
    /// The piece that holds `point` or is nearest to it, or no_index if none is left.
    std::uint32_t piece_at(const Vec3& point) const;
    /// The distance to the nearest of some pieces, below zero inside it, and its number.
    std::pair<float, std::uint32_t> nearest_of(std::span<const std::uint32_t> pieces, const Vec3& point) const;
    /// The piece itself or, if it has been cut, its subpiece at `point`. no_index if that is gone.
    std::uint32_t heir_of(std::uint32_t piece, const Vec3& point) const;

    /// As Structure::strike(), but with the wreck's solidity, and shattering the piece first if it may.
    Result<BlowOutcome> strike(Blow blow, Executor* executor = nullptr);
    /// The closing speed up to which an impact leaves a piece undamaged.
    float solidity_of(std::uint32_t piece) const;
    /// Whether collide() would do any damage. The impact must be valid.
    bool is_damaged_by(const Impact& impact) const;
    /// Deals a blow of mass * speed * (speed - solidity) / 2 joules, whose reach grows with the cube root of that.
    Result<ImpactOutcome> collide(const Impact& impact, Executor* executor = nullptr);
    /// For a projectile, most of whose energy only makes dust. It frees no more than the mass that its momentum, times
    /// `damage`, could bring to the solidity, and it loses that momentum. What is too little adds up.
    Result<ImpactOutcome> pierce(const Impact& impact, Executor* executor = nullptr, float damage = 1);

    /// Breaks the bonds of an island that lie in a ball, after shattering the largest pieces there if it may. A bond
    /// is spared if `reaches` is given, and is false for both of its pieces.
    Status blast(std::uint32_t island, const Vec3& center, float radius, Executor* executor = nullptr,
                 const std::function<bool(std::uint32_t piece)>& reaches = {});

    /// Replaces a piece by its subpieces, which are bonded to each other and to its neighbours. Gives their number:
    /// zero if the cut leaves it in one, which changes nothing. Anchors cannot be cut.
    Result<std::uint32_t> cut(const PieceCut& cut, Executor* executor = nullptr);
    /// Asks for a cut, and changes nothing: see sunder/asset/cut_job.h.
    Result<CutJob> cut_later(const PieceCut& cut) const;
    /// Waits for the job, and then does as cut() would now. A piece that has since been cut or removed is a stale id.
    Result<std::uint32_t> apply(const CutJob& job, Executor* executor = nullptr);
    /// Cuts the pieces of `islands` that the blade passes through, and breaks the bonds that cross it. Gives
    /// the pieces at the ends of those.
    Result<std::vector<std::uint32_t>> slice(std::span<const std::uint32_t> islands, const Blade& blade);
    std::span<const PieceCut> cuts() const { return cuts_; }

    /// The pieces that are left, without the cut faces that nobody can see.
    MergedMesh merged() const;

    /// For Sunder's own use: as those of Structure. Each reads into an undamaged wreck of the same def.
    friend void transfer(Archive& archive, Wreck& wreck);
    friend void transfer_damage(Archive& archive, Wreck& wreck);

private:
    struct Subpiece;

    Wreck(const WreckDef& def, Structure structure)
        : asset_(def.asset),
          structure_(std::move(structure)),
          solidity_(def.solidity),
          refracture_(def.refracture),
          refracture_by_contact_(def.refracture_by_contact),
          settings_(def.settings) {}
    float reach_of(const Impact& impact, float energy) const;
    bool crushes(const Impact& impact) const;
    bool shatters(const Blow& blow) const;
    Result<BlowOutcome> take(Blow blow, bool may_shatter, Executor* executor);
    Status check_cuttable(std::uint32_t piece) const;
    Result<std::uint32_t> replace(const PieceCut& cut, Fragments fragments, Executor* executor);
    Status install(const PieceCut& cut, std::vector<Piece> subpieces, std::span<const Bond> bonds);
    void transfer_cuts(Archive& archive);
    const Subpiece* subpiece(std::uint32_t piece) const;
    std::span<const std::shared_ptr<const Subpiece>> subpieces_of(std::uint32_t piece) const;
    std::vector<Bond> bonds_to_neighbours(std::uint32_t piece, std::span<const Piece> subpieces,
                                          Executor* executor) const;

    AssetPtr asset_;
    Structure structure_;
    float solidity_;
    Refracture refracture_;
    bool refracture_by_contact_;
    WreckSettings settings_;
    std::vector<PieceCut> cuts_;
    std::vector<std::shared_ptr<const Subpiece>> subpieces_;
    std::vector<std::uint32_t> first_subpiece_;  ///< For each piece, into `subpieces_`. Empty until the first cut.
};

}  // namespace sunder
