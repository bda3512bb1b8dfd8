// Strict reading of JSON that people write.
//
//     JsonReader reader(json);
//     const JsonField keys = reader.root();
//     keys["length"].required().read_positive(def.length);
//     keys["start"]["point"].read(def.start);  // Left as it is if either key is absent.
//     SUNDER_TRY(reader.finish());             // "start.point: expected three numbers, as [1, 2, 3], not 7"
//
// help() and its like say nothing while a file is read. They are for the reference: see json_outline.h.
//
// The reader keeps the first error, so reading code needs no tests and should not return early: a key is known
// by being asked for, and finish() refuses those that nobody asked for.
#pragma once

#include "io/json.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct JsonReading;

/// A plain value that reading code asked for, whether or not it was there.
struct AskedValue {
    enum class Type : std::uint8_t { flag, whole, number, text };

    std::string path;
    Type type = Type::number;
    Json value;  ///< As given; or else what the variable held, which is mostly the default.
    bool given = false;
    double low = -infinity;
    double high = infinity;
    std::vector<std::string> choices;
    std::size_t count = 1;  ///< Of numbers, in a vector.
};

/// Whatever else reading code did with a place, or said of it.
struct FieldNote {
    enum class Kind : std::uint8_t { asked, required, open_ended, help, otherwise };

    Kind kind = Kind::asked;
    std::string path;
    std::string_view text;
    std::string_view unit;
};

/// All that reading code asked of one document, in order.
struct JsonNotes {
    std::vector<AskedValue> values;
    std::vector<FieldNote> fields;
};

/// A place in a document, which may hold nothing. It is valid while its reader is.
class JsonField {
public:
    /// Whether there is a value. `null` counts as none, but is refused where a number or a flag is read: it is what
    /// scripts write for NaN.
    explicit operator bool() const { return value_ != nullptr; }
    bool is_number() const { return value_ != nullptr && value_->is_number(); }
    bool is_string() const { return value_ != nullptr && value_->is_string(); }
    bool is_array() const { return value_ != nullptr && value_->is_array(); }
    bool is_object() const { return value_ != nullptr && value_->is_object(); }
    const Json* json() const { return value_; }
    const std::string& path() const { return path_; }  ///< As "objects[2].shape".

    JsonField operator[](std::string_view key) const;
    std::size_t size() const;  ///< Of an array.
    JsonField item(std::size_t index) const;
    std::vector<JsonField> items() const;
    std::vector<std::string> keys() const;  ///< Of an object whose keys the user chooses.

    /// An error if the value is absent from an object that is there.
    const JsonField& required() const;

    // For the reference. Each takes literals, and the first to be said of a place counts.
    const JsonField& help(std::string_view sentences, std::string_view unit = {}) const;
    /// What holds if the key is absent, where that is not what the variable that is read into holds.
    const JsonField& otherwise(std::string_view words) const;
    /// The document itself may add to the choices or keys that are asked for here, or raise the upper bound.
    const JsonField& open_ended() const;

    // Each read returns whether it stored a value. If the value is absent or wrong, `out` stays as it is.
    bool read(bool& out) const;
    bool read(double& out) const;
    bool read(float& out) const;
    bool read(std::uint32_t& out) const;
    bool read(std::uint64_t& out) const;
    bool read(std::string& out) const;
    bool read(Vec2& out) const;
    bool read(DVec2& out) const;
    bool read(Vec3& out) const;
    bool read(DVec3& out) const;
    bool read(Vec4& out) const;
    bool read(std::array<std::uint32_t, 3>& out) const;
    bool read(Aabb& out) const;  ///< From this object's `min` and `max`.

    template <class T>
    bool read(std::optional<T>& out) const {
        T value{};
        if (!read(value)) return false;
        out = std::move(value);
        return true;
    }

    template <class T>
    bool read(std::vector<T>& out) const {
        std::vector<T> list;
        for (const JsonField& item : items()) {
            if (!item.required().read(list.emplace_back())) return false;
        }
        if (!is_array()) return false;
        out = std::move(list);
        return true;
    }

    bool read_positive(float& out) const;
    bool read_not_negative(float& out) const;
    bool read_between(float& out, double low, double high) const;
    bool read_between(double& out, double low, double high) const;
    bool read_between(std::uint32_t& out, double low, double high) const;
    bool read_direction(Vec3& out) const;  ///< Not zero; stored at unit length.
    bool read_rotation(Quat& out) const;   ///< Degrees about X, then Y, then Z.
    bool read_scale(Vec3& out) const;      ///< One number or three, none of them zero.

    /// One of `names`, which are in the order of the enumeration's values.
    template <class Enum>
    bool read_choice(Enum& out, std::initializer_list<std::string_view> names) const {
        const std::optional<std::size_t> index =
            choice(std::vector<std::string>(names.begin(), names.end()), static_cast<std::size_t>(out));
        if (index) out = static_cast<Enum>(*index);
        return index.has_value();
    }
    std::optional<std::size_t> choice(std::span<const std::string> names, std::optional<std::size_t> usual = {}) const;

    /// Records an error at this place.
    void refuse(Error error) const;
    void expected(std::string_view what) const;  ///< "expected `what`, not <the value>".
    void missing(std::string_view what) const;   ///< "it needs `what`", unless an unknown key may be meant as that.
    bool has_failed() const;  ///< Whether the reader has its error, so that any other would be dropped.

    /// Records the error of a Status or Result at this place, if it has one.
    template <class Outcome>
    bool check(const Outcome& outcome) const {
        if (!outcome) refuse(outcome.error());
        return static_cast<bool>(outcome);
    }

    /// Lets this object's other keys pass, when it cannot be told which ones belong.
    void ignore_other_keys() const;

private:
    friend class JsonReader;
    JsonField(JsonReading* reading, const Json* value, std::string path, bool has_parent);

    const JsonField& remark(FieldNote::Kind kind, std::string_view words = {}, std::string_view unit = {}) const;
    template <class T>
    AskedValue* note(AskedValue::Type type, const T& usual, double low = -infinity, double high = infinity) const;
    bool read_numbers(std::span<double> out, double largest) const;
    template <class Vector>
    bool read_vector(Vector& out) const;

    JsonReading* reading_;
    const Json* value_;
    std::string path_;
    bool has_parent_;
    bool is_written_;  ///< Even if as null.
};

class JsonReader {
public:
    /// `document` must outlive the reader. An editor gives `notes`, to learn what may be set.
    explicit JsonReader(const Json& document, JsonNotes* notes = nullptr);
    ~JsonReader();

    JsonField root() const;

    /// The first error, for a format whose unknown keys do no harm.
    Status status() const;

    /// The first error, with its path. An unknown key goes before a missing one, which it is likely to be meant as.
    Status finish() const;

private:
    std::unique_ptr<JsonReading> reading_;
};

}  // namespace sunder
