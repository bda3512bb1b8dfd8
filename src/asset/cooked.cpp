// The layout of a cooked asset. Any change to it, or to what it uses of mesh/transfer.h, needs a new cooked_version.
#include "sunder/asset/cooked.h"

#include "asset/cooked_checks.h"
#include "asset/saved_asset.h"
#include "core/errors.h"
#include "mesh/transfer.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Format format{"cooked asset", {'S', 'U', 'N', 'D'}, cooked_version};

/// Entries with no padding, copied as they lie.
template <std::size_t EntryBytes, class Entry>
void transfer_block(Archive& archive, std::vector<Entry>& entries) {
    static_assert(sizeof(Entry) == EntryBytes, "the layout has changed: raise cooked_version");
    entries.resize(archive.count(entries.size(), EntryBytes));
    archive.raw(entries.data(), entries.size() * EntryBytes);
}

/// Entries are made as they are read, so a false count cannot claim much memory.
template <class Entry, class Transfer>
void transfer_list(Archive& archive, std::vector<Entry>& entries, Transfer transfer_one) {
    const std::size_t count = archive.count(entries.size());
    for (std::size_t i = 0; i < count && archive.ok(); ++i) {
        transfer_one(archive, archive.reading() ? entries.emplace_back() : entries[i]);
    }
}

// Pieces are most of the file. Unlike mesh/transfer.h these check nothing, so that nothing is checked twice.

void transfer_surface(Archive& archive, Mesh& mesh) {
    archive(mesh.positions, mesh.normals, mesh.tangents, mesh.colors, mesh.uv_sets);
    archive(mesh.triangles, mesh.materials, mesh.groups);
}

void transfer_hull(Archive& archive, Hull& hull) {
    archive(hull.points);
    transfer_block<20>(archive, hull.faces);
    archive(hull.corners);
}

void transfer_piece(Archive& archive, Piece& piece) {
    archive(piece.center, piece.volume, piece.mass, piece.inertia);
    transfer_surface(archive, piece.mesh);
    transfer_surface(archive, piece.detail);
    transfer_list(archive, piece.hulls, transfer_hull);
}

/// Each is checked while it is still in the cache.
Status transfer_pieces(Archive& archive, std::vector<Piece>& pieces) {
    constexpr std::size_t least_bytes = sizeof(DVec3) + sizeof(Mat3);
    const std::size_t count = archive.count(pieces.size(), least_bytes);
    pieces.reserve(std::min<std::size_t>(count, limits::pieces));
    for (std::size_t i = 0; i < count && archive.ok(); ++i) {
        Piece& piece = archive.reading() ? pieces.emplace_back() : pieces[i];
        transfer_piece(archive, piece);
        const Status sound = archive.ok() ? check_cooked(piece) : Status();
        if (!sound) return within(text("piece ", i), sound.error());
    }
    return {};
}

void transfer_graph(Archive& archive, BondGraphDef& graph) {
    archive(graph.materials);
    transfer_block<24>(archive, graph.pieces);
    transfer_block<72>(archive, graph.bonds);
    transfer_block<2>(archive, graph.roles);
}

void transfer_settings(Archive& archive, CutDef& cut, ColliderDef& colliders) {
    archive(cut.density, cut.inner_material, cut.uv_scale, cut.roughness, cut.seed);
    archive(colliders.max_points, colliders.max_hulls, colliders.tolerance);
}

void transfer_pane(Archive& archive, AssetPane& pane) {
    transfer_surface(archive, pane.surface);
    archive(pane.piece, pane.glazing.kind, pane.glazing.thickness);
}

void transfer_looks(Archive& archive, std::shared_ptr<const Palette>& shared) {
    bool present = shared != nullptr;
    archive(present);
    if (!present) return;
    Palette palette = shared ? *shared : Palette();
    transfer_palette(archive, palette);
    shared = std::make_shared<const Palette>(std::move(palette));
}

/// The error names the section in which it failed.
Status transfer_asset(Archive& archive, AssetData& data) {
    const auto section = [&](std::string_view name) {
        return archive.ok() ? Status() : invalid("a count, an index or a number is out of range in its ", name);
    };
    transfer_surface(archive, data.whole);
    SUNDER_TRY(section("unbroken mesh"));
    SUNDER_TRY(transfer_pieces(archive, data.pieces));
    SUNDER_TRY(section("pieces"));
    transfer_graph(archive, data.graph);
    SUNDER_TRY(section("materials and bonds"));
    archive(data.clusters, data.anchors);
    SUNDER_TRY(section("clusters and anchors"));
    transfer_settings(archive, data.cut, data.colliders);
    transfer_looks(archive, data.palette);
    SUNDER_TRY(section("settings and render materials"));
    if (archive.reading() && archive.version() < 2) return {};
    archive(data.cut.jagged, data.cut.grain, data.unbreakable, data.gap);
    transfer_list(archive, data.panes, transfer_pane);
    return section("parts and panes");
}

Result<AssetPtr> read_asset(Archive& archive) {
    if (archive.version() == 0) return invalid("it has no version");
    AssetData data;
    SUNDER_TRY(transfer_asset(archive, data));
    if (!archive.at_end()) return invalid("there are bytes after its end");
    SUNDER_TRY(check_cooked(data));
    return Asset::from_data(std::move(data));
}

Result<std::vector<std::byte>> cook_data(AssetData data) {
    Archive archive;
    Status written = check_cooked(data);
    if (written) written = transfer_asset(archive, data);
    if (!written) return within("the asset cannot be cooked", written.error());
    return archive.seal(format);
}

}  // namespace

Result<std::vector<std::byte>> cook(const Asset& asset) {
    return cook_data(asset.data());
}

std::vector<std::byte> embed(const Asset& asset) {
    AssetData data = asset.data();
    data.palette = nullptr;
    Result<std::vector<std::byte>> cooked = cook_data(std::move(data));
    return cooked ? *std::move(cooked) : std::vector<std::byte>();
}

Result<AssetPtr> load_cooked(std::span<const std::byte> bytes) {
    Result<Archive> archive = Archive::open(format, bytes);
    SUNDER_TRY(archive);
    Result<AssetPtr> asset = read_asset(*archive);
    if (asset) return asset;
    return fail(ErrorCode::bad_data, "the cooked asset is damaged: ", asset.error().message, "; cook it again");
}

}  // namespace sunder
