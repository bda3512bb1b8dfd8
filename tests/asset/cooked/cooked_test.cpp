#include "sunder/asset/cooked.h"

#include "core/archive.h"
#include "core/random.h"
#include "sunder/asset/wreck.h"
#include "support/blocks.h"

#include <functional>

namespace sunder::test {
namespace {

using Bytes = std::vector<std::byte>;
constexpr std::size_t header_size = 24;

/// With two materials, an anchor, clusters, rough faces, and one image that two textures share.
AssetPtr rich_asset() {
    const auto image = std::make_shared<const Image>(Image{"dots", 1, 2, {1, 2, 3, 4, 5, 6, 7, 8}});
    Mesh mesh = block({2, 1, 1}, {0, 0.5F, 0});
    mesh.materials.assign(mesh.triangles.size(), 0);
    mesh.materials[0] = mesh.materials[1] = 1;
    const Palette palette{{.name = "paint", .base_color_texture = {image}}, {.emissive_texture = {image}}, {}};
    const AssetDef def{.material_rules = {{.render_material = 1, .material = must(built_in_material("wood"))}},
                       .cut = {.uv_scale = 3, .seed = 9},
                       .colliders = {.max_points = 20},
                       .clusters = {.levels = {{{4, false}, {2}}}},
                       .palette = std::make_shared<const Palette>(palette)};
    AssetData data = must(Asset::shatter(mesh, {.pieces = 12}, def))->data();
    data.anchors = {3};
    return must(Asset::from_data(std::move(data)));
}

/// With the length and the checksum put right.
Bytes resealed(Bytes file, std::uint32_t version = cooked_version) {
    Archive archive;
    archive.raw(file.data() + header_size, file.size() - header_size);
    return archive.seal({"", {'S', 'U', 'N', 'D'}, version});
}

std::optional<ErrorCode> refusal_of(std::span<const std::byte> bytes) {
    const Result<AssetPtr> asset = load_cooked(bytes);
    return asset ? std::nullopt : std::optional(asset.error().code);
}

TEST(Cooked, KeepsEverything) {
    const AssetPtr asset = rich_asset();
    const Bytes bytes = must(cook(*asset));
    Bytes shifted(1);
    shifted.insert(shifted.end(), bytes.begin(), bytes.end());
    const AssetPtr loaded = must(load_cooked(std::span(shifted).subspan(1)));

    const AssetData& before = asset->data();
    const AssetData& after = loaded->data();
    EXPECT_EQ(loaded->fingerprint(), asset->fingerprint());
    EXPECT_TRUE(after.whole == before.whole && after.pieces == before.pieces && after.graph == before.graph);
    EXPECT_EQ(after.graph.materials.size(), 2U);
    EXPECT_EQ(after.clusters, before.clusters);
    EXPECT_EQ(after.anchors, before.anchors);
    EXPECT_EQ(after.cut.inner_material, 2);
    EXPECT_EQ(after.cut.uv_scale, 3);
    EXPECT_EQ(after.cut.seed, 9U);
    EXPECT_EQ(after.colliders.max_points, 20U);
    const Palette& palette = *after.palette;
    ASSERT_EQ(palette.size(), 3U);
    EXPECT_EQ(palette[0].name, "paint");
    EXPECT_EQ(palette[0].base_color_texture.image->pixels.back(), 8);
    EXPECT_EQ(palette[0].base_color_texture.image, palette[1].emissive_texture.image);
    EXPECT_EQ(must(cook(*loaded)), bytes);
}

TEST(Cooked, TakesEveryPatternAndSize) {
    for (const float size : {0.002F, 1.0F, 500.0F}) {
        for (int kind = 0; kind <= static_cast<int>(Pattern::bricks); ++kind) {
            const AssetPtr asset = must(Asset::shatter(torus_mesh(size, size / 3, 16, 8),
                                                       {.kind = static_cast<Pattern>(kind), .pieces = 40},
                                                       {.cut = {.roughness = kind % 2 == 0 ? 0.5F : 0}}));
            const AssetPtr loaded = must(load_cooked(must(cook(*asset))));
            EXPECT_EQ(loaded->fingerprint(), asset->fingerprint());
            EXPECT_EQ(loaded->data().palette, nullptr);
        }
    }
}

TEST(Cooked, NamesWhatIsWrongWithAFile) {
    const Bytes bytes = must(cook(*rich_asset()));
    const std::span<const std::byte> all(bytes);
    EXPECT_TRUE(fails_with(load_cooked({}), "empty or cut off"));
    for (std::size_t size = 1; size < bytes.size(); size += 97) {
        ASSERT_TRUE(fails_with(load_cooked(all.first(size)), "cut off")) << size;
    }
    for (std::size_t place = 0; place < bytes.size(); place += place < header_size ? 1 : 61) {
        Bytes flipped = bytes;
        flipped[place] ^= std::byte{0x10};
        ASSERT_FALSE(load_cooked(flipped)) << place;
    }
    Bytes flipped = bytes;
    flipped.back() ^= std::byte{1};
    EXPECT_TRUE(fails_with(load_cooked(flipped), "damaged"));
    EXPECT_TRUE(fails_with(load_cooked(all.subspan(4)), "not a Sunder cooked asset"));
    EXPECT_EQ(refusal_of(resealed(bytes, cooked_version + 1)), ErrorCode::newer_version);
    EXPECT_EQ(refusal_of(resealed(bytes, 0)), ErrorCode::bad_data);

    Bytes longer = bytes;
    longer.emplace_back();
    EXPECT_TRUE(fails_with(load_cooked(resealed(longer)), "bytes after its end"));
}

TEST(Cooked, RefusesToWriteWhatItWouldNotRead) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const AssetData sound = rich_asset()->data();
    const auto cook_after = [&](const std::function<void(AssetData&)>& harm) {
        AssetData data = sound;
        harm(data);
        const Result<AssetPtr> asset = Asset::from_data(std::move(data));
        return asset ? cook(**asset) : asset.error();
    };
    EXPECT_TRUE(fails_with(cook_after([&](AssetData& d) { d.pieces[2].mesh.normals.back().z = nan; }), "piece 2"));
    EXPECT_TRUE(fails_with(cook_after([](AssetData& d) { d.whole.uv_sets[0][0].x = infinity; }), "UV"));
    EXPECT_TRUE(fails_with(cook_after([](AssetData& d) { d.pieces[0].hulls[0].faces[0].normal *= 2; }), "unit"));
    EXPECT_TRUE(fails_with(cook_after([](AssetData& d) { d.graph.pieces[0].mass *= 2; }), "another mass"));
    EXPECT_TRUE(fails_with(cook_after([](AssetData& d) { d.clusters[0][0] = 1000; }), "clusters"));
    EXPECT_TRUE(fails_with(cook_after([](AssetData& d) { d.colliders.max_hulls = 0; }), "hulls"));
}

TEST(Cooked, DamageBehindASoundChecksumIsRefusedOrHarmless) {
    const Bytes bytes = must(cook(*rich_asset()));
    Random random(1);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        Bytes damaged = bytes;
        const std::size_t place =
            header_size + random.below(static_cast<std::uint32_t>(bytes.size() - header_size - 4));
        std::fill_n(&damaged[place], 1 + round % 4, static_cast<std::byte>(round % 3 == 0 ? 0xFF : random.below(256)));
        const Result<AssetPtr> asset = load_cooked(resealed(damaged));
        if (!asset) {
            ASSERT_EQ(asset.error().code, ErrorCode::bad_data);
            ++refused;
            continue;
        }
        Wreck wreck = must(Wreck::create({.asset = *asset}));
        const std::uint32_t piece = random.below(wreck.piece_count());
        ASSERT_TRUE(ok(wreck.strike({piece, Vec3(0), 1e6F})));
        (void)wreck.cut({.piece = piece, .point = wreck.piece(piece).center, .parts = 2});
        wreck.structure().update();
        ASSERT_FALSE(wreck.merged().mesh.empty());
    }
    EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace sunder::test
