// Names for the things in a World.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/physics/body.h"

#include <compare>
#include <cstdint>

namespace sunder {

using DestructibleId = Id<struct DestructibleIdTag>;
using PaneId = Id<struct PaneIdTag>;
using CableId = Id<struct CableIdTag>;
using ChainId = Id<struct ChainIdTag>;
using CharacterId = Id<struct CharacterIdTag>;
using LinkId = Id<struct LinkIdTag>;

/// No object is of the kind `debris`: loose lumps belong to what they came from.
enum class ObjectKind : std::uint8_t { none, body, destructible, pane, character, chain, cable, link, debris };

/// Any one thing in a world. Every typed id converts to it. Worlds that add and remove the things of a kind in the
/// same order give them the same ids; plain bodies are the exception, as they share their ids with debris.
struct ObjectId {
    ObjectKind kind = ObjectKind::none;
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    ObjectId() = default;
    ObjectId(BodyId id) : ObjectId(ObjectKind::body, id) {}
    ObjectId(DestructibleId id) : ObjectId(ObjectKind::destructible, id) {}
    ObjectId(PaneId id) : ObjectId(ObjectKind::pane, id) {}
    ObjectId(CharacterId id) : ObjectId(ObjectKind::character, id) {}
    ObjectId(ChainId id) : ObjectId(ObjectKind::chain, id) {}
    ObjectId(CableId id) : ObjectId(ObjectKind::cable, id) {}
    ObjectId(LinkId id) : ObjectId(ObjectKind::link, id) {}

    /// The typed id, which is null if the object is of another kind: `object.as<PaneId>()`.
    template <class TypedId>
    TypedId as() const {
        const TypedId id{index, generation};
        return ObjectId(id) == *this ? id : TypedId{};
    }

    /// As the BodyTag::owner of the bodies that belong to it; and back.
    std::uint64_t packed() const {
        return std::uint64_t{generation} << 32 | std::uint64_t{index} << 8 | static_cast<std::uint64_t>(kind);
    }
    static ObjectId unpacked(std::uint64_t bits) {
        return {static_cast<ObjectKind>(bits & 0xFF),
                Id<void>{static_cast<std::uint32_t>(bits) >> 8, static_cast<std::uint32_t>(bits >> 32)}};
    }

    explicit operator bool() const { return kind != ObjectKind::none; }
    auto operator<=>(const ObjectId&) const = default;

private:
    template <class Tag>
    ObjectId(ObjectKind of, Id<Tag> id)
        : kind(id ? of : ObjectKind::none), index(id.index), generation(id.generation) {}
};

/// What a body belongs to: `owner_of(hit.body, hit.tag)`. A plain body is its own owner.
inline ObjectId owner_of(BodyId body, const BodyTag& tag) {
    return tag.owner != 0 ? ObjectId::unpacked(tag.owner) : ObjectId(body);
}

/// A frame on a body, a piece or a bone, which follows it from body to body as things break.
struct Attachment {
    ObjectId object;  ///< With none, `frame` is fixed in the world.
    /// The piece, shard or bone. For a destructible or a pane, World::pinned() chooses the one at `frame`.
    std::uint32_t part = no_index;
    /// In the space of the bone, if one is named. Otherwise in the space that the object had while it was whole.
    Pose frame;
    bool operator==(const Attachment&) const = default;
};

/// Where an attachment is now.
struct AttachmentPlace {
    BodyId body;  ///< Null where no body carries it: in the world itself, or on a bone that has none.
    Pose local;   ///< In that body's space, or in the world's.
    Pose world;
};

}  // namespace sunder
