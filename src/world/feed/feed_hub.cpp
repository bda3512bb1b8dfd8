#include "world/feed/feed_hub.h"

#include "core/errors.h"
#include "world/feed/feed.h"
#include "world/system.h"

namespace sunder {
namespace {

Error stale_feed() {
    return fail(ErrorCode::stale_id, "there is no such feed: it was closed, or never opened");
}

Status check_look(ObjectKind kind, const Look& look) {
    if (kind == ObjectKind::link) return invalid("a link is not drawn, and can have no look");
    if (look.mesh && kind != ObjectKind::body) return invalid("only a plain body's look can have a mesh");
    if (look.tube && kind != ObjectKind::cable) return invalid("only a cable's look can have a tube");
    if (look.mesh) SUNDER_TRY(validate(*look.mesh));
    return look.tube ? validate(*look.tube) : Status();
}

}  // namespace

Feeds& World::feeds() {
    return core_->feeds().calls();
}

Changes World::changes() {
    return *feeds().read({});
}

Result<FeedId> Feeds::open(const FeedDef& def) {
    if (def.wrecks > WreckStyle::always_pieces) return invalid("a feed's style of wrecks is not a WreckStyle");
    SUNDER_TRY(require_between("the width of a feed's cracks", def.crack_width, 0, 1));
    return hub_.feeds_.add(std::make_unique<Feed>(hub_.core_, def));
}

Status Feeds::close(FeedId feed) {
    return feed != hub_.own_ && hub_.feeds_.remove(feed) ? Status() : stale_feed();
}

Result<Changes> Feeds::read(FeedId feed) {
    if (!feed && !hub_.own_) hub_.own_ = *open();
    const std::unique_ptr<Feed>* found = hub_.feeds_.find(feed ? feed : hub_.own_);
    if (found == nullptr) return stale_feed();
    hub_.share_journal();
    return (*found)->read();
}

Status Feeds::set_look(ObjectId object, const Look& look) {
    const Result<FeedHub::Extras*> extras = hub_.edit_extras(object);
    SUNDER_TRY(extras);
    SUNDER_TRY(check_look(object.kind, look));
    (*extras)->look = look;
    return {};
}

Status Feeds::set_user_data(ObjectId object, std::uint64_t user_data) {
    const Result<FeedHub::Extras*> extras = hub_.edit_extras(object);
    SUNDER_TRY(extras);
    (*extras)->user_data = user_data;
    return {};
}

FeedHub::FeedHub(WorldCore& core) : core_(core) {}
FeedHub::~FeedHub() = default;

void FeedHub::mark(ObjectId object, std::uint8_t flags) {
    feeds_.for_each([&](FeedId, const auto& feed) { feed->mark_object(object, flags); });
}

void FeedHub::note_change(ObjectId object) {
    mark(object, body_change::reshaped);
}

void FeedHub::note_move(ObjectId object) {
    mark(object, body_change::moved);
}

void FeedHub::note_everything() {
    feeds_.for_each([](FeedId, const auto& feed) { feed->doubt_everything(); });
}

void FeedHub::forget(ObjectId object) {
    if (extras_of(object).object) extras_.erase({object.kind, object.index});
    note_change(object);
}

void FeedHub::before_step() {
    feeds_.for_each([](FeedId, const auto& feed) { feed->before_step(); });
}

void FeedHub::after_step() {
    feeds_.for_each([](FeedId, const auto& feed) { feed->after_step(); });
}

void FeedHub::share_journal() {
    DirtySet& changed = journal(core_.physics());
    feeds_.for_each([&](FeedId, const auto& feed) {
        for (const std::uint32_t slot : changed.slots()) feed->mark_body(slot, changed.flags_of(slot));
    });
    changed.clear();
}

const FeedHub::Extras& FeedHub::extras_of(ObjectId object) const {
    static const Extras none;
    const auto found = extras_.find({object.kind, object.index});
    return found != extras_.end() && found->second.object == object ? found->second : none;
}

Result<FeedHub::Extras*> FeedHub::edit_extras(ObjectId object) {
    // The bodies of a host's own Jolt system are in no feed.
    if (!core_.contains(object) || (object.kind == ObjectKind::body && !core_.physics().def(object.as<BodyId>()))) {
        return fail(ErrorCode::stale_id, "the object id is stale: the object was removed, or never added");
    }
    mark(object, body_change::altered);
    Extras& extras = extras_[{object.kind, object.index}];
    if (extras.object != object) extras = {object};
    return &extras;
}

FeedOwner FeedHub::owner_of(ObjectId object) const {
    return {object, core_.key_of(object), extras_of(object).user_data};
}

const Look& FeedHub::look_of(ObjectId object) const {
    return extras_of(object).look;
}

}  // namespace sunder
