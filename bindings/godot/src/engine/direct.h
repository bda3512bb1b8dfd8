// Calls with no lookup and no Variants, for the few methods that are called for every piece in every frame.
#pragma once

#include "engine/api.h"
#include "sunder/core/math.h"

#include <array>

namespace sunder::godot {

/// A Transform3D in Godot's own layout, which keeps a basis by rows.
struct RawTransform {
    RawTransform() = default;
    explicit RawTransform(const Mat4& matrix) : origin(matrix[3]) {
        for (int row = 0; row < 3; ++row) rows[row] = {matrix[0][row], matrix[1][row], matrix[2][row]};
    }

    std::array<Vec3, 3> rows{};
    Vec3 origin{0};
};

class DirectMethod {
public:
    /// `signature` is the method's hash in Godot's extension_api.json. Later versions of Godot keep it.
    DirectMethod(std::string_view class_name, std::string_view name, GDExtensionInt signature)
        : bind_(api.classdb_get_method_bind(string_name(class_name), string_name(name), signature)) {}

    /// Arguments are in Godot's own layout, in which every integer and enum has 64 bits.
    template <class... Arguments>
    void operator()(GDExtensionObjectPtr object, const Arguments&... arguments) const {
        const std::array<GDExtensionConstTypePtr, sizeof...(Arguments)> pointers{&arguments...};
        api.object_method_bind_ptrcall(bind_, object, pointers.data(), nullptr);
    }

private:
    GDExtensionMethodBindPtr bind_;
};

}  // namespace sunder::godot
