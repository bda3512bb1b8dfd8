#include "world/chains/chain_system.h"

#include "core/errors.h"
#include "rig/checks.h"
#include "rig/settings.h"

#include <algorithm>

namespace sunder {
namespace {

Status validate(const ChainDef& def) {
    if (!is_sound(def.mouth.frame)) return unsound("a chain's mouth");
    SUNDER_TRY(require_between("a chain's length", def.length, 0.03, 1e4));
    SUNDER_TRY(require_between("a chain's damping", def.damping, 0, 1000));
    SUNDER_TRY(require_between("a chain's blend weight", def.weight, 0, 1));
    SUNDER_TRY(require_not_negative("a chain's mouth radius", def.mouth_radius));
    SUNDER_TRY(require_not_negative("a chain's fade length", def.fade_length));
    if (!(def.throat.value_or(0) >= 0)) return invalid("a chain's throat must be zero or above, not ", *def.throat);
    SUNDER_TRY(require_between("a chain's reel acceleration", def.reel_acceleration, 1e-3, 1e4));
    SUNDER_TRY(require_between("a chain's catch radius", def.catch_radius, 0, 1e4));
    return validate(def.on_catch);
}

Status require_bone_count(std::size_t count) {
    return require_between("a chain's number of bones", static_cast<double>(count), 1, 256);
}

}  // namespace

Chains& World::chains() {
    return core_->system<ChainSystem>(ObjectKind::chain).calls();
}

const Chains& World::chains() const {
    return core_->system<ChainSystem>(ObjectKind::chain).calls();
}

Result<ChainId> World::add(const ChainDef& def) {
    return core_->add(core_->system<ChainSystem>(ObjectKind::chain), def);
}

Status ChainSystem::mount(Chain& chain, const ChainDef& def) {
    if (!def.on_rig) {
        SUNDER_TRY(require_bone_count(def.bones));
        const Result<Attachment> anchor = core().pinned(def.mouth);
        SUNDER_TRY(anchor);
        chain.anchor = *anchor;
        for (std::uint32_t i = 0; i <= def.bones; ++i) {
            chain.arcs.push_back(def.length * (static_cast<float>(i) / static_cast<float>(def.bones)));
        }
        return {};
    }
    const Result<Character*> host = characters().find(def.on_rig->character);
    SUNDER_TRY(host);
    const ChainBones& bones = *def.on_rig;
    Result<ChainMount> rig = ChainMount::create(**host, bones.first, bones.last, bones.mouth, chain.arcs);
    SUNDER_TRY(rig);
    rig->drawn_in = rig->root_depth(**host);
    chain.throat_depth = rig->rest_depth(**host);
    chain.anchor = {bones.character, (*host)->skeleton().bones[rig->bones[0]].parent};
    chain.rig = *std::move(rig);
    return require_bone_count(chain.arcs.size() - 1);
}

Result<ChainId> ChainSystem::add(const ChainDef& def) {
    SUNDER_TRY(validate(def));
    Chain chain{{.radius = def.radius,
                 .damping = def.damping,
                 .mouth_radius = def.mouth_radius,
                 .reel_acceleration = def.reel_acceleration,
                 .weight = Fade::held_at(def.weight)}};
    chain.catch_radius = def.catch_radius;
    chain.on_catch = def.on_catch;
    SUNDER_TRY(mount(chain, def));
    if (def.throat) chain.throat_depth = *def.throat;
    const std::optional<AttachmentPlace> mouth = find_mouth(chain);
    if (!mouth) return invalid("what the chain's mouth is attached to is gone");
    chain.mouth = mouth->world;
    chain.fade_length = def.fade_length > 0 ? def.fade_length : std::min(2 * chain.arcs[1], chain.length() / 2);
    SUNDER_TRY(require_not_negative("the length of a chain that is outside", def.outside.value_or(0)));
    const float natural = chain.length() - (chain.rig ? chain.rig->drawn_in : 0);
    chain.reel.position = chain.reel.goal = def.outside ? std::min(*def.outside, chain.length()) : natural;

    // It starts straight, or as its rig is animated.
    Character* host = host_of(chain);
    guide_.clear();
    if (host != nullptr) chain.rig->read_guide(*host, guide_);
    chain.bones.assign(chain.arcs.size(), chain.mouth);
    shape_chain(chain.throat(chain.mouth), guide_, 0, chain.bones);
    // One that would hang through the level starts short, and is let out onto it.
    chain.withheld = std::max(chain.length() - ways_.free_length(chain, def.collision), 0.0F);
    Throat throat = chain.throat(chain.mouth);
    std::vector<Pose> poses = chain.bones;
    shape_chain(throat, guide_, 0, chain.bones);
    throat.depth = infinity;
    shape_chain(throat, guide_, 0, poses);

    const ChainId id = chains_.add({});
    Result<ChainLinks> links = ChainLinks::create(core().physics(), id, def, chain.arcs, poses, core().step_seconds());
    if (!links) chains_.remove(id);
    SUNDER_TRY(links);
    chain.id = id;
    chain.links = *std::move(links);
    if (host != nullptr) {
        characters().ragdolls().lend(*host, chain.rig->bones, true);
        chain.rig->write_pose(*host, chain.bones);
    }
    *chains_.find(id) = std::move(chain);
    return id;
}

Result<Chain*> ChainSystem::find(ChainId id) {
    if (Chain* chain = chains_.find(id)) return chain;
    return fail(ErrorCode::stale_id, "the chain was removed, or never existed");
}

void ChainSystem::remove(ObjectId object) {
    Chain& chain = *chains_.find(object.as<ChainId>());
    release(chain);
    if (Character* host = host_of(chain)) characters().ragdolls().lend(*host, chain.rig->bones, false);
    chain.links.destroy(core().physics());
    chains_.remove(chain.id);
}

Status ChainSystem::pin(Attachment& attachment) const {
    const std::size_t count = chains_.find(attachment.object.as<ChainId>())->bones.size();
    if (attachment.part == no_index) attachment.part = static_cast<std::uint32_t>(count - 1);
    return attachment.part < count ? Status()
                                   : invalid("there is no bone ", attachment.part, ": the chain has ", count);
}

std::optional<AttachmentPlace> ChainSystem::locate(const Attachment& attachment) const {
    const std::span<const BodyId> bodies = chains_.find(attachment.object.as<ChainId>())->links.bodies();
    return AttachmentPlace{bodies[std::min<std::size_t>(attachment.part, bodies.size() - 1)], attachment.frame};
}

std::optional<AttachmentPlace> ChainSystem::find_mouth(const Chain& chain) const {
    std::optional<AttachmentPlace> place = core().locate(chain.anchor);
    if (place && chain.rig) place->world = chain.rig->mouth(*host_of(chain));
    if (place) place->world.rotation = glm::normalize(place->world.rotation);
    return place;
}

void ChainSystem::jump(Chain& chain, const Pose& mouth) {
    const Pose by = mouth * inverse(chain.mouth);
    for (const BodyId body : chain.links.bodies()) core().check(carry_body(core().physics(), body, by), chain.id);
    if (chain.hand) core().check(carry_body(core().physics(), chain.hand, by), chain.id);
    chain.jump(by);
    chain.paths.carry(by);
    core().feeds().note_move(chain.id);
    if (Character* victim = victim_of(chain)) {
        chain.hold->jump(by);
        characters().teleport(*victim, by * victim->motion.root);
    }
    chain.mouth = mouth;
}

void ChainSystem::come_loose(Chain& chain) {
    release(chain);
    core().emit(
        {.type = EventType::detached, .object = chain.id, .other = chain.anchor.object, .point = chain.mouth.position});
    core().check(chain.links.set_loose(core().physics()), chain.id);
    chain.come_loose();
}

void ChainSystem::update_exclusions(Chain& chain) {
    bodies_.clear();
    if (const Character* spared = characters().all().find(chain.spared)) {
        for (const LiveBody& body : spared->bodies) bodies_.push_back(body.id);
    }
    core().check(chain.links.pass_through(core().physics(), bodies_), chain.id);
}

/// The reel waits for a chain that it is pushing into something, until that has buckled.
void ChainSystem::relieve(Chain& chain) {
    const float excess = chain.links.squeeze(core().physics(), chain.arcs) - tongue_tuning.most_squeeze;
    if (excess <= 0) return;
    // Paying out squeezes a long chain in the open too.
    ways_.look_round(chain, 0, 0);
    if (!ways_.is_sunk(chain, 1.2F)) return;
    const float speed = std::max(chain.reel.velocity, 0.0F) + (chain.withheld > 0 ? tongue_tuning.let_out_speed : 0);
    // Drawing it back would straighten it again, so that is only for one that has been pushed in.
    const float sunk = ways_.is_sunk(chain, 0) ? std::min(excess, chain.radius) / 2 : 0;
    const float taken_back = speed * core().step_seconds() + sunk;
    chain.withheld = std::min(chain.withheld + taken_back, std::max(chain.reel.position, 0.0F));
    const Vec3 aside = chain.mouth.rotation * Vec3(tongue_tuning.buckling_speed, 0, 0);
    core().check(chain.links.buckle(core().physics(), aside), chain.id);
}

void ChainSystem::advance(Chain& chain, float seconds) {
    std::optional<AttachmentPlace> mouth = find_mouth(chain);
    if (!mouth && chain.rig) return remove(chain.id);
    if (!mouth) return come_loose(chain);
    if (glm::distance(mouth->world.position, chain.mouth.position) > root_tuning.teleport_speed * seconds)
        jump(chain, mouth->world);
    // A body has yet to take this step.
    if (mouth->body && !chain.rig) mouth->world.position += chain.mouth_velocity * seconds;

    chain.stirred |= mouth->world != chain.mouth;
    if (!chain.hold && (chain.reel.velocity > 0 || chain.withheld > 0)) relieve(chain);
    chain.advance(host_of(chain), seconds);
    if (chain.hold) advance_hold(chain, *mouth, seconds);
    update_exclusions(chain);
    if (!chain.stirred && !chain.links.awake(core().physics())) return;

    const Pose last = std::exchange(chain.mouth, mouth->world);
    core().check(chain.links.guide(core().physics(), chain.throat(chain.mouth), seconds), chain.id);
    if (chain.hold) core().check(chain.links.steer_tip(core().physics(), chain.tip_goal(), seconds), chain.id);
    chain.mouth = last;
}

void ChainSystem::before_step(float seconds) {
    chains_.for_each([&](ChainId, Chain& chain) {
        if (!chain.loose) advance(chain, seconds);
    });
}

/// Its bodies keep out of the level, but what is drawn is bent towards the victim. Where that goes too far, it is drawn
/// nearer to its way round the level, which is clear.
void ChainSystem::shape_clear_of_level(Chain& chain) {
    const auto shape = [&] {
        chain.links.read_poses(core().physics(), chain.bones);
        chain.shape(guide_);
    };
    shape();
    if (!chain.hold && chain.grip.done()) return;
    ways_.look_round(chain, 1, 0);
    while ((chain.hold ? chain.tracing < 1 : !chain.grip.done()) && ways_.is_sunk(chain, 0.25F)) {
        if (chain.hold) chain.tracing = std::min(chain.tracing + 0.1F, 1.0F);
        if (!chain.hold) chain.grip = {};
        shape();
    }
}

void ChainSystem::draw(Chain& chain, float seconds) {
    if (const std::optional<AttachmentPlace> mouth = chain.loose ? std::nullopt : find_mouth(chain)) {
        chain.stirred |= mouth->world != chain.mouth;
        chain.mouth_velocity = (mouth->world.position - chain.mouth.position) / seconds;
        chain.mouth = mouth->world;
    }
    if (!std::exchange(chain.stirred, false) && !chain.links.awake(core().physics())) return;
    Character* host = host_of(chain);
    guide_.clear();
    if (host != nullptr && chain.weight.value() < 1) chain.rig->read_guide(*host, guide_);
    shape_clear_of_level(chain);
    if (host != nullptr) chain.rig->write_pose(*host, chain.bones);
}

void ChainSystem::after_step(float seconds) {
    chains_.for_each([&](ChainId, Chain& chain) {
        draw(chain, seconds);
        if (chain.hold && chain.hold->limp) pin_limp_victim(chain, seconds);
        if (!chain.hold && !chain.loose) find_victim(chain, seconds);
    });
}

void ChainSystem::shift_origin(const Vec3& offset) {
    chains_.for_each([&](ChainId /*id*/, Chain& chain) {
        chain.mouth.position -= offset;
        for (Pose& bone : chain.bones) bone.position -= offset;
        if (chain.hold) chain.hold->jump({-offset});
        chain.paths.carry({-offset});
    });
}

void ChainSystem::visit_attachments(const std::function<void(Attachment&)>& visit) {
    chains_.for_each([&](ChainId /*id*/, Chain& chain) { visit(chain.anchor); });
}

void ChainSystem::hash(Hasher& hasher) const {
    chains_.for_each([&](ChainId, const Chain& chain) {
        hasher.add(chain.reel, chain.hold ? chain.victim : CharacterId{});
        hasher.add_bytes(std::as_bytes(std::span(chain.bones)));
    });
}

/// Whether every bone that a snapshot names is there.
bool ChainSystem::fits_characters(const Chain& chain) const {
    if (const Character* victim = victim_of(chain); victim != nullptr && chain.hold->joint >= victim->pose.size())
        return false;
    const Character* host = host_of(chain);
    if (host == nullptr) return true;
    const std::uint32_t mouth = chain.rig->mouth_bone;
    return std::ranges::max(chain.rig->bones) < host->pose.size() && (mouth == no_index || mouth < host->pose.size());
}

void ChainSystem::transfer(Archive& archive) {
    chains_.transfer_with(archive, [&](Chain& chain) {
        archive(chain);
        archive.require(archive.ok() && fits_characters(chain));
    });
    chains_.for_each([&](ChainId id, const Chain& chain) { archive.require(chain.id == id); });
}

}  // namespace sunder
