// Sunder beside Bullet: Bullet's bodies are proxies in Sunder, and Sunder's colliders are mirrored in Bullet.
#pragma once
#include "must.h"

#include <btBulletDynamicsCommon.h>
#include <sunder/world/feed.h>
#include <sunder/world/world.h>

#include <map>

class BulletBridge {
public:
    BulletBridge(sunder::World& world, btDynamicsWorld& host) : world_(world), host_(host) {}

    sunder::BodyId add(btRigidBody& body, const sunder::Geometry& shape, sunder::ProxyDef def = {}) {
        def.setup = must(sunder::make_setup(shape));
        def.pose = plain(body.getWorldTransform());
        if (body.getMass() > 0) def.mass.mass = body.getMass();
        if (!body.isStaticObject()) def.motion = def.mass.mass ? sunder::Motion::dynamic : sunder::Motion::kinematic;
        return bodies_.emplace(must(world_.add(def)), &body).first->first;
    }

    void step() {
        std::vector<sunder::ProxyState> states;
        for (const auto& [id, body] : bodies_) {
            if (body->isStaticObject() || !body->isActive()) continue;
            states.push_back({id, plain(body->getWorldTransform()), plain(body->getLinearVelocity()),
                              plain(body->getAngularVelocity())});
        }
        must(world_.physics().move_proxies(states));
        must(world_.step());
        for (const sunder::ProxyImpulse& push : world_.physics().take_proxy_impulses()) {
            btRigidBody& body = *bodies_.at(push.body);
            if (!push.resting) body.activate();
            if (body.isKinematicObject() || !body.isActive()) continue;
            body.applyCentralImpulse(bullet(push.impulse));
            body.applyTorqueImpulse(bullet(push.angular_impulse));
            body.translate(bullet(push.displacement));
        }
        const sunder::Changes changes = world_.changes();
        for (const auto id : changes.removed_colliders) host_.removeCollisionObject(&mirrors_.extract(id).mapped());
        for (const sunder::FeedCollider& collider : changes.colliders) mirror(collider);
        for (const auto& [id, pose] : changes.collider_moves) mirrors_.at(id).setWorldTransform(bullet(pose));
        host_.stepSimulation(1 / world_.def().rate, 0);
    }

    static sunder::Vec3 plain(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
    static sunder::Quat plain(const btQuaternion& q) { return sunder::Quat::wxyz(q.w(), q.x(), q.y(), q.z()); }
    static sunder::Pose plain(const btTransform& t) { return {plain(t.getOrigin()), plain(t.getRotation())}; }
    static btVector3 bullet(const sunder::Vec3& v) { return {v.x, v.y, v.z}; }
    static btQuaternion bullet(const sunder::Quat& q) { return {q.x, q.y, q.z, q.w}; }
    static btTransform bullet(const sunder::Pose& p) { return btTransform(bullet(p.rotation), bullet(p.position)); }

private:
    struct Mirror : btCollisionObject {
        btCompoundShape shape;
        std::map<std::size_t, btConvexHullShape> hulls;  // Pieces and shards have no other shapes.
    };

    void mirror(const sunder::FeedCollider& collider) {
        if (!collider.added) host_.removeCollisionObject(&mirrors_.extract(collider.id).mapped());
        Mirror& made = mirrors_[collider.id];
        for (std::size_t i = 0; const sunder::SetupShape& part : collider.setup.def().simple) {
            if (collider.modes[i++] == sunder::CollisionMode::off) continue;
            made.hulls[i].setMargin(0);
            for (auto at : get<sunder::Hull>(part.shape.geometry()).points) made.hulls[i].addPoint(bullet(at));
            made.shape.addChildShape(bullet(part.pose), &made.hulls[i]);
        }
        made.setCollisionShape(&made.shape);  // Only rays and characters meet it here. Bodies do so in Sunder.
        host_.addCollisionObject(&made, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
    }

    sunder::World& world_;
    btDynamicsWorld& host_;
    std::map<sunder::BodyId, btRigidBody*> bodies_;
    std::map<sunder::ColliderId, Mirror> mirrors_;
};
