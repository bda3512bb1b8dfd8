#include "io/physics_asset_json.h"

#include "core/errors.h"
#include "core/portable_math.h"
#include "sunder/io/rigs.h"

namespace sunder {
namespace {

constexpr std::uint32_t newest_version = 1;

/// To a thousandth of a degree, so that 30 reads as 30.
double tidy_degrees(double angle) {
    return std::round(degrees(angle) * 1000) / 1000 + 0.0;
}

/// About X, then Y, then Z.
DVec3 euler_degrees(const Quat& rotation) {
    const DMat3 m(to_matrix(glm::normalize(rotation)));
    const double level = std::sqrt(m[0][0] * m[0][0] + m[0][1] * m[0][1]);
    const double z = level > 1e-5 ? portable::atan2(m[0][1], m[0][0]) : 0;
    // X is found with Z taken out, so that the two agree even where they turn about nearly one axis.
    const double c = portable::cos(z);
    const double s = portable::sin(z);
    const double x = portable::atan2(s * m[2][0] - c * m[2][1], c * m[1][1] - s * m[1][0]);
    return {tidy_degrees(x), tidy_degrees(portable::atan2(-m[0][2], level)), tidy_degrees(z)};
}

Json with_pose(Json json, const Pose& pose) {
    json["position"] = pose.position;
    json["rotation"] = euler_degrees(pose.rotation);
    return json;
}

Json shape_json(const Shape& shape) {
    Json json = Json::object();
    if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) json["sphere"] = sphere->radius;
    if (const auto* box = std::get_if<Box>(&shape.geometry)) json["box"] = box->size;
    if (const auto* hull = std::get_if<Hull>(&shape.geometry)) json["hull"] = hull->points;
    if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        json["capsule"] = Json::object({{"radius", capsule->radius}, {"length", capsule->length}});
    }
    return with_pose(std::move(json), shape.pose);
}

Json joint_json(const BoneJoint& joint) {
    return Json::object({{"parent", joint.parent},
                         {"child", joint.child},
                         {"in_parent", with_pose({}, joint.in_parent)},
                         {"in_child", with_pose({}, joint.in_child)},
                         {"limits", Json::object({{"swing1", tidy_degrees(joint.limits.swing1)},
                                                  {"swing2", tidy_degrees(joint.limits.swing2)},
                                                  {"twist", tidy_degrees(joint.limits.twist)}})}});
}

Pose read_pose(const JsonField& keys) {
    Pose pose;
    keys["position"].read(pose.position);
    keys["rotation"].read_rotation(pose.rotation);
    return pose;
}

Shape read_shape(const JsonField& keys) {
    std::vector<Geometry> given;
    if (Sphere sphere; keys["sphere"].read_positive(sphere.radius)) given.emplace_back(sphere);
    if (Box box; keys["box"].read(box.size)) given.emplace_back(box);
    if (Hull hull; keys["hull"].read(hull.points)) given.emplace_back(std::move(hull));
    Capsule capsule;
    keys["capsule"]["length"].required().read_not_negative(capsule.length);
    if (keys["capsule"]["radius"].required().read_positive(capsule.radius)) given.emplace_back(capsule);
    if (given.size() != 1) keys.refuse(invalid("give one of sphere, box, capsule and hull"));
    return {given.empty() ? Geometry() : given[0], read_pose(keys)};
}

BoneBody read_body(const JsonField& keys) {
    BoneBody body;
    keys["bone"].required().read(body.bone);
    keys["mass"].required().read_positive(body.mass);
    for (const JsonField& shape : keys["shapes"].required().items()) body.shapes.push_back(read_shape(shape));
    return body;
}

BoneJoint read_joint(const JsonField& keys) {
    BoneJoint joint{.in_parent = read_pose(keys["in_parent"]), .in_child = read_pose(keys["in_child"])};
    keys["parent"].required().read(joint.parent);
    keys["child"].required().read(joint.child);
    read_limits(keys["limits"], joint.limits);
    return joint;
}

Result<PhysicsAsset> read_asset(const Json& json) {
    const JsonReader reader(json);
    const JsonField keys = reader.root();
    std::uint32_t version = newest_version;
    keys["version"].required().read_between(version, 1, 1e9);
    if (version > newest_version) {
        return fail(ErrorCode::newer_version, "the physics asset is of version ", version,
                    ", and this Sunder reads up to ", newest_version, ": update Sunder");
    }
    PhysicsAsset asset;
    for (const JsonField& body : keys["bodies"].required().items()) asset.bodies.push_back(read_body(body));
    for (const JsonField& joint : keys["joints"].items()) asset.joints.push_back(read_joint(joint));
    for (const JsonField& pair : keys["no_collision"].items()) {
        if (std::vector<std::string> bones; pair.read(bones) && bones.size() == 2) {
            asset.no_collision.push_back({bones[0], bones[1]});
        } else {
            pair.expected("the names of two bones");
        }
    }
    SUNDER_TRY(reader.finish());
    SUNDER_TRY(validate(asset));
    return asset;
}

}  // namespace

void read_limits(const JsonField& keys, BoneLimits& limits) {
    const auto read = [&](const JsonField& field, float& limit) {
        auto angle = static_cast<float>(tidy_degrees(limit));
        if (field.read_between(angle, 0, 180)) limit = radians(angle);
    };
    read(keys["swing1"].help("The first swing.", "degrees"), limits.swing1);
    read(keys["swing2"].help("The second swing.", "degrees"), limits.swing2);
    read(keys["twist"].help("About the bone.", "degrees"), limits.twist);
}

std::string to_json(const PhysicsAsset& asset) {
    Json bodies = Json::array();
    for (const BoneBody& body : asset.bodies) {
        Json shapes = Json::array();
        for (const Shape& shape : body.shapes) shapes.push_back(shape_json(shape));
        bodies.push_back(Json::object({{"bone", body.bone}, {"mass", body.mass}, {"shapes", shapes}}));
    }
    Json joints = Json::array();
    for (const BoneJoint& joint : asset.joints) joints.push_back(joint_json(joint));
    Json pairs = Json::array();
    for (const auto& [a, b] : asset.no_collision) pairs.push_back(Json::array({a, b}));
    return pretty_json(
        Json::object({{"version", newest_version}, {"bodies", bodies}, {"joints", joints}, {"no_collision", pairs}}));
}

Result<PhysicsAsset> parse_physics_asset(std::string_view json) {
    const Result<Json> parsed = parse_json(json);
    SUNDER_TRY(parsed);
    return read_asset(*parsed);
}

Result<PhysicsAsset> load_physics_asset(const std::string& path) {
    const Result<Json> parsed = load_json(path);
    SUNDER_TRY(parsed);
    Result<PhysicsAsset> asset = read_asset(*parsed);
    return asset ? asset : within(path, asset.error());
}

}  // namespace sunder
