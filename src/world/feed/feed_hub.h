// All the feeds of a world. Changes to bodies reach them by themselves, through the journal of the physics. A system
// tells the hub only of what no body shows.
#pragma once

#include "core/slot_map.h"
#include "sunder/world/feed.h"

#include <map>
#include <memory>

namespace sunder {

class Feed;
class WorldCore;

class FeedHub {
public:
    explicit FeedHub(WorldCore& core);
    ~FeedHub();

    Feeds& calls() { return calls_; }
    bool any_open() const { return feeds_.size() > 0; }

    /// An object has come or gone, or may have other instances or another pose.
    void note_change(ObjectId object);
    /// A step has moved an object that rides on no body.
    void note_move(ObjectId object);
    /// After a restore or a shift of the origin. Readers are still told only what differs.
    void note_everything();
    /// For an object that is being removed.
    void forget(ObjectId object);

    void before_step();
    void after_step();

    FeedOwner owner_of(ObjectId object) const;
    const Look& look_of(ObjectId object) const;

private:
    friend class Feeds;

    struct Extras {
        ObjectId object;
        Look look;
        std::uint64_t user_data = 0;
    };

    const Extras& extras_of(ObjectId object) const;
    /// Marks the object as altered.
    Result<Extras*> edit_extras(ObjectId object);
    void mark(ObjectId object, std::uint8_t flags);
    void share_journal();

    WorldCore& core_;
    Feeds calls_{*this};
    SlotMap<FeedId, std::unique_ptr<Feed>> feeds_;
    FeedId own_;  ///< That of World::changes(), once it has been called.
    /// By kind and index, so that what a body leaves here when the physics removes it is overwritten in time.
    std::map<std::pair<ObjectKind, std::uint32_t>, Extras> extras_;
};

}  // namespace sunder
