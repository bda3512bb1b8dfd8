// What the core of a scene offers to its kinds: SceneNames while the file is read, and a SceneContext once it plays.
#pragma once

#include "io/json_reader.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/material.h"
#include "sunder/physics/channels.h"
#include "sunder/world/ids.h"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

class Dragger;
class SceneObject;
class World;

/// The names that a scene defines. Each read is as those of JsonField: it leaves `out` alone if the key is absent,
/// and records an error, with the nearest names, if it is wrong.
struct SceneNames {
    std::string path;                   ///< Of the scene file.
    std::vector<Material> materials;    ///< The built-in ones, then the scene's.
    std::vector<std::string> channels;  ///< The built-in ones, then the scene's, as Channel counts.
    std::map<std::string, std::string, std::less<>> objects;  ///< The type of each object and copy, by name.

    bool read_material(const JsonField& field, Material& out) const;
    bool read_channel(const JsonField& field, Channel& out) const;

    /// The name of an object, of the given type if there is one. It may come later in the file.
    bool read_object(const JsonField& field, std::string& out, std::string_view type = {}) const;

    /// Gives a path that can be opened. Its key must be `model` or `file`, or end in `asset`, `_model` or `_file`,
    /// so that it is rewritten when the scene is saved in another folder.
    bool read_path(const JsonField& field, std::string& out) const;

    /// From this object's `profile`, `channel`, `responses` and `collision`, each of which changes `out` if given.
    void read_collision(const JsonField& keys, CollisionProfile& out) const;
};

/// "#rrggbb" or "#rrggbbaa" in sRGB, or three or four linear numbers.
bool read_color(const JsonField& field, Vec4& out);

class SceneContext {
public:
    virtual World& world() = 0;
    virtual Executor* executor() const = 0;

    /// Whether anything will be drawn, so that textures need their pixels.
    virtual bool draws() const = 0;

    /// An error if no object of that name has been added yet: see SceneKind::rank.
    virtual Result<SceneObject*> object(std::string_view name) = 0;
    Result<ObjectId> id_of(std::string_view name);
    /// The `scale` that the file gives an object, which applies to points in its own space.
    virtual Vec3 scale_of(std::string_view name) const = 0;

    /// For an object that an event makes: a name <stem>_<n> that is free, and taking it in under that name.
    virtual std::string new_name(std::string_view stem) = 0;
    virtual void adopt(std::string name, std::string_view type, std::unique_ptr<SceneObject> object) = 0;
    virtual Dragger& dragger() = 0;

    /// Something that the user should know, but that does not stop the scene.
    virtual void warn(std::string message) = 0;

protected:
    ~SceneContext() = default;
};

}  // namespace sunder
