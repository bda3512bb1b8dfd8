#include "engine/var.h"

#include "engine/direct.h"

#include <algorithm>

namespace sunder::godot {
namespace {

struct RawBox {
    Vec3 position;
    Vec3 size;
};

/// Zero for what is no packed array of numbers.
std::size_t element_size(Type type) {
    switch (type) {
        case GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY:
            return 1;
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY:
        case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
            return 4;
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
            return sizeof(Vec2);
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
            return sizeof(Vec3);
        case GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY:
            return sizeof(Color);
        default:
            return 0;
    }
}

void* first_element(Type type, void* array) {
    switch (type) {
        case GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY:
            return api.packed_byte_array_operator_index(array, 0);
        case GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY:
            return api.packed_int32_array_operator_index(array, 0);
        case GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY:
            return api.packed_float32_array_operator_index(array, 0);
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
            return api.packed_vector2_array_operator_index(array, 0);
        case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
            return api.packed_vector3_array_operator_index(array, 0);
        default:
            return api.packed_color_array_operator_index(array, 0);
    }
}

}  // namespace

Var::~Var() {
    if (bits_[0] != 0) api.variant_destroy(this);
}

Var::Var(bool value) : Var(from(GDEXTENSION_VARIANT_TYPE_BOOL, &value)) {}
Var::Var(std::int64_t value) : Var(from(GDEXTENSION_VARIANT_TYPE_INT, &value)) {}
Var::Var(double value) : Var(from(GDEXTENSION_VARIANT_TYPE_FLOAT, &value)) {}
Var::Var(std::string_view text) : Var(from(GDEXTENSION_VARIANT_TYPE_STRING, RawString(text).get())) {}
Var::Var(const Vec2& value) : Var(from(GDEXTENSION_VARIANT_TYPE_VECTOR2, &value)) {}
Var::Var(const Vec3& value) : Var(from(GDEXTENSION_VARIANT_TYPE_VECTOR3, &value)) {}
Var::Var(const Color& value) : Var(from(GDEXTENSION_VARIANT_TYPE_COLOR, &value)) {}
Var::Var(Rid value) : Var(from(GDEXTENSION_VARIANT_TYPE_RID, &value)) {}
Var::Var(const Bytes& bytes) : Var(packed(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, bytes)) {}

Var::Var(const Quat& value) {
    const Vec4 raw(value.x, value.y, value.z, value.w);
    *this = from(GDEXTENSION_VARIANT_TYPE_QUATERNION, &raw);
}

Var::Var(const Aabb& value) {
    const RawBox raw = value.empty() ? RawBox{Vec3(0), Vec3(0)} : RawBox{value.min, value.size()};
    *this = from(GDEXTENSION_VARIANT_TYPE_AABB, &raw);
}

Var::Var(const Mat4& value) {
    const RawTransform raw(value);
    *this = from(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &raw);
}

Var Var::from(Type type, const void* value) {
    Var made;
    api.get_variant_from_type_constructor(type)(&made, const_cast<void*>(value));
    return made;
}

Var Var::empty(Type type) {
    Var made;
    GDExtensionCallError error{};
    api.variant_construct(type, &made, nullptr, 0, &error);
    return made;
}

Var Var::array(std::span<const Var> items) {
    Var made = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Var& item : items) made.call("append", item);
    return made;
}

Var Var::typed_array(std::string_view class_name) {
    Var made = array();
    const Var no_script;
    api.array_set_typed(api.variant_get_ptr_internal_getter(made.type())(&made), GDEXTENSION_VARIANT_TYPE_OBJECT,
                        string_name(class_name), &no_script);
    return made;
}

Var Var::packed(Type type, std::span<const std::byte> bytes) {
    Var made = empty(type);
    made.call("resize", bytes.size() / element_size(type));
    std::ranges::copy(bytes, made.packed_bytes().begin());
    return made;
}

Var Var::callable(void (*function)(std::uint64_t, const Var&), std::uint64_t data) {
    struct Closure {
        void (*function)(std::uint64_t, const Var&);
        std::uint64_t data;
    };
    GDExtensionCallableCustomInfo2 info{
        .callable_userdata = new Closure{function, data},
        .token = api.library,
        .call_func =
            [](void* bound, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count, GDExtensionVariantPtr,
               GDExtensionCallError* error) {
                const Closure& closure = *static_cast<Closure*>(bound);
                error->error = GDEXTENSION_CALL_OK;
                closure.function(closure.data, count > 0 ? *static_cast<const Var*>(arguments[0]) : Var());
            },
        .free_func = [](void* bound) { delete static_cast<Closure*>(bound); }};
    std::array<std::uint64_t, 2> raw{};
    api.callable_custom_create2(&raw, &info);
    Var made = from(GDEXTENSION_VARIANT_TYPE_CALLABLE, &raw);
    api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_CALLABLE)(&raw);
    return made;
}

Var Var::create(std::string_view class_name) {
    GDExtensionObjectPtr object = api.classdb_construct_object2(string_name(class_name));
    finish_construction(object);
    return from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
}

Var Var::singleton(std::string_view name) {
    GDExtensionObjectPtr object = api.global_get_singleton(string_name(name));
    return from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
}

Var Var::find(ObjectNumber number) {
    GDExtensionObjectPtr object = api.object_get_instance_from_id(number);
    return object != nullptr ? from(GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object)) : Var();
}

bool Var::is(std::string_view class_name) const {
    return type() == GDEXTENSION_VARIANT_TYPE_OBJECT && *this && call("is_class", class_name);
}

Var Var::get(std::string_view property) const {
    Var value;
    GDExtensionBool valid = 0;
    api.variant_get_named(this, string_name(property), &value, &valid);
    return value;
}

Var Var::operator[](const Var& key) const {
    Var value;
    GDExtensionBool valid = 0;
    api.variant_get(this, &key, &value, &valid);
    return value;
}

void Var::set(const Var& key, const Var& value) {
    GDExtensionBool valid = 0;
    api.variant_set(this, &key, &value, &valid);
}

std::vector<Var> Var::items() const {
    std::vector<Var> all(*this ? size() : 0);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = (*this)[i];
    return all;
}

void Var::convert(std::string& value) const {
    void* raw = read<void*>(GDEXTENSION_VARIANT_TYPE_STRING);
    value.resize(api.string_to_utf8_chars(static_cast<void*>(&raw), nullptr, 0));
    api.string_to_utf8_chars(static_cast<void*>(&raw), value.data(), std::ssize(value));
    api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(static_cast<void*>(&raw));
}

void Var::convert(Vec2& value) const {
    value = read<Vec2>(GDEXTENSION_VARIANT_TYPE_VECTOR2);
}

void Var::convert(Vec3& value) const {
    value = read<Vec3>(GDEXTENSION_VARIANT_TYPE_VECTOR3);
}

void Var::convert(Color& value) const {
    value = read<Color>(GDEXTENSION_VARIANT_TYPE_COLOR);
}

void Var::convert(Aabb& value) const {
    const auto raw = read<RawBox>(GDEXTENSION_VARIANT_TYPE_AABB);
    value = {glm::min(raw.position, raw.position + raw.size), glm::max(raw.position, raw.position + raw.size)};
}

void Var::convert(Mat4& value) const {
    const auto [rows, origin] = read<RawTransform>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
    for (int column = 0; column < 3; ++column) value[column] = {rows[0][column], rows[1][column], rows[2][column], 0};
    value[3] = Vec4(origin, 1);
}

void Var::convert(Bytes& value) const {
    value = unpacked<std::byte>();
}

std::span<std::byte> Var::packed_bytes() const {
    const std::size_t count = element_size(type()) > 0 ? size() : 0;
    if (count == 0) return {};
    void* raw = api.variant_get_ptr_internal_getter(type())(const_cast<Var*>(this));
    return {static_cast<std::byte*>(first_element(type(), raw)), count * element_size(type())};
}

Var Var::call_with(std::string_view method, std::initializer_list<const Var*> arguments) const {
    Var result;
    GDExtensionCallError error{};
    api.variant_call(const_cast<Var*>(this), string_name(method),
                     reinterpret_cast<const GDExtensionConstVariantPtr*>(arguments.begin()), std::ssize(arguments),
                     &result, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        print_error("Godot refused Sunder's call of " + std::string(method) + "().");
    return result;
}

RawString::RawString(std::string_view text) {
    api.string_new_with_utf8_chars_and_len2(get(), text.empty() ? "" : text.data(), std::ssize(text));
}

RawString::~RawString() {
    api.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(get());
}

void finish_construction(GDExtensionObjectPtr object) {
    // Not through a Variant, whose end would free an object that nobody else refers to yet.
    static const DirectMethod notification("Object", "notification", 4023243586);
    const std::int64_t postinitialize = 0;
    notification(object, postinitialize, false);
}

}  // namespace sunder::godot
