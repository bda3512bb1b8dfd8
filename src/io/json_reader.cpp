#include "io/json_reader.h"

#include "core/errors.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace sunder {

struct JsonReading {
    struct Object {
        const Json* json;
        std::string path;
        std::vector<std::string> known;
        bool takes_any_key = false;
    };

    const Json* document = nullptr;
    std::vector<Object> objects;  ///< In the order in which they were first read.
    std::unordered_map<const Json*, std::size_t> object_numbers;
    JsonNotes* notes = nullptr;
    std::optional<Error> error;
    bool error_is_missing_key = false;

    Object& visit(const Json* json, const std::string& path) {
        const auto [entry, is_new] = object_numbers.try_emplace(json, objects.size());
        if (is_new) objects.push_back({json, path});
        return objects[entry->second];
    }
};

namespace {

using Asked = AskedValue::Type;

Error at(const std::string& path, Error error) {
    return path.empty() ? std::move(error) : within(path, std::move(error));
}

bool is_whole(double value, double largest) {
    return value >= 0 && value <= largest && value == std::trunc(value);
}

template <class T>
bool read_in_range(const JsonField& field, T& out, double low, double high) {
    if (!field) return field.read(out);
    if (field.is_number() && field.json()->get<double>() >= low && field.json()->get<double>() <= high) {
        return field.read(out);
    }
    field.expected(text("a number from ", compact_json(low), " to ", compact_json(high)));
    return false;
}

}  // namespace

JsonField::JsonField(JsonReading* reading, const Json* value, std::string path, bool has_parent)
    : reading_(reading),
      value_(value != nullptr && !value->is_null() ? value : nullptr),
      path_(std::move(path)),
      has_parent_(has_parent),
      is_written_(value != nullptr) {}

// A read that is made of others notes first, and so says the most.
template <class T>
AskedValue* JsonField::note(Asked type, const T& usual, double low, double high) const {
    if (reading_->notes == nullptr) return nullptr;
    std::vector<AskedValue>& asked = reading_->notes->values;
    if (!asked.empty() && asked.back().path == path_) return nullptr;
    const Json absent(usual);
    asked.push_back(
        {path_, type, value_ != nullptr ? *value_ : absent, value_ != nullptr, low, high, {}, absent.size()});
    return &asked.back();
}

const JsonField& JsonField::remark(FieldNote::Kind kind, std::string_view words, std::string_view unit) const {
    if (reading_->notes != nullptr) reading_->notes->fields.push_back({kind, path_, words, unit});
    return *this;
}

const JsonField& JsonField::help(std::string_view sentences, std::string_view unit) const {
    return remark(FieldNote::Kind::help, sentences, unit);
}

const JsonField& JsonField::otherwise(std::string_view words) const {
    return remark(FieldNote::Kind::otherwise, words);
}

const JsonField& JsonField::open_ended() const {
    return remark(FieldNote::Kind::open_ended);
}

JsonField JsonField::operator[](std::string_view key) const {
    std::string path = text(path_, path_.empty() ? "" : ".", key);
    if (reading_->notes != nullptr) reading_->notes->fields.push_back({.path = path});
    if (!is_object()) {
        if (*this) expected("an object, as {\"key\": value}");
        return {reading_, nullptr, std::move(path), false};
    }
    JsonReading::Object& object = reading_->visit(value_, path_);
    if (!object.takes_any_key && std::ranges::find(object.known, key) == object.known.end()) {
        object.known.emplace_back(key);
    }
    const auto found = value_->find(key);
    return {reading_, found != value_->end() ? &*found : nullptr, std::move(path), true};
}

std::size_t JsonField::size() const {
    if (*this && !is_array()) expected("a list, as [a, b]");
    return is_array() ? value_->size() : 0;
}

JsonField JsonField::item(std::size_t index) const {
    return {reading_, index < size() ? &(*value_)[index] : nullptr, text(path_, '[', index, ']'), true};
}

std::vector<JsonField> JsonField::items() const {
    std::vector<JsonField> fields;
    fields.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) fields.push_back(item(i));
    return fields;
}

std::vector<std::string> JsonField::keys() const {
    open_ended();
    std::vector<std::string> names;
    if (is_object()) {
        ignore_other_keys();
        for (const auto& member : value_->items()) names.push_back(member.key());
    } else if (*this) {
        expected("an object, as {\"name\": value}");
    }
    return names;
}

const JsonField& JsonField::required() const {
    if (value_ == nullptr && has_parent_ && !reading_->error) {
        reading_->error = invalid(path_.empty() ? "the document" : path_, " is missing; it must be given");
        reading_->error_is_missing_key = true;
    }
    return remark(FieldNote::Kind::required);
}

bool JsonField::read(bool& out) const {
    note(Asked::flag, out);
    if (*this && value_->is_boolean()) {
        out = value_->get<bool>();
        return true;
    }
    if (is_written_) expected("true or false");
    return false;
}

bool JsonField::read(double& out) const {
    note(Asked::number, out);
    if (is_number()) {
        out = value_->get<double>();
        return true;
    }
    if (is_written_) expected("a number");
    return false;
}

bool JsonField::read(float& out) const {
    note(Asked::number, out);
    double value = 0;
    if (!read(value)) return false;
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        expected("a number under 3e38 in size");
        return false;
    }
    out = static_cast<float>(value);
    return true;
}

bool JsonField::read(std::uint32_t& out) const {
    note(Asked::whole, out, 0);
    if (is_number() && is_whole(value_->get<double>(), std::numeric_limits<std::uint32_t>::max())) {
        out = static_cast<std::uint32_t>(value_->get<double>());
        return true;
    }
    if (is_written_) expected("a whole number from 0 to 4294967295");
    return false;
}

bool JsonField::read(std::uint64_t& out) const {
    note(Asked::whole, out, 0);
    if (is_number() && is_whole(value_->get<double>(), 0x1p53 - 1)) {
        out = static_cast<std::uint64_t>(value_->get<double>());
        return true;
    }
    if (is_written_) expected("a whole number from 0 to 9007199254740991");
    return false;
}

bool JsonField::read(std::string& out) const {
    note(Asked::text, out);
    if (is_string()) {
        out = value_->get<std::string>();
        return true;
    }
    if (*this) expected("text in quotes");
    return false;
}

bool JsonField::read_numbers(std::span<double> out, double largest) const {
    const auto fits = [&](const Json& item) { return item.is_number() && std::abs(item.get<double>()) <= largest; };
    if (is_array() && value_->size() == out.size() && std::all_of(value_->begin(), value_->end(), fits)) {
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = (*value_)[i].get<double>();
        return true;
    }
    constexpr std::array<const char*, 3> forms = {"two numbers, as [1, 2]", "three numbers, as [1, 2, 3]",
                                                  "four numbers, as [1, 2, 3, 4]"};
    if (is_written_) expected(forms[out.size() - 2]);
    return false;
}

template <class Vector>
bool JsonField::read_vector(Vector& out) const {
    note(Asked::number, out);
    using Scalar = typename Vector::value_type;
    std::array<double, Vector::length()> numbers{};
    if (!read_numbers(numbers, std::numeric_limits<Scalar>::max())) return false;
    for (int i = 0; i < Vector::length(); ++i) out[i] = static_cast<Scalar>(numbers[i]);
    return true;
}

bool JsonField::read(Vec2& out) const {
    return read_vector(out);
}
bool JsonField::read(DVec2& out) const {
    return read_vector(out);
}
bool JsonField::read(Vec3& out) const {
    return read_vector(out);
}
bool JsonField::read(DVec3& out) const {
    return read_vector(out);
}
bool JsonField::read(Vec4& out) const {
    return read_vector(out);
}

bool JsonField::read(std::array<std::uint32_t, 3>& out) const {
    note(Asked::whole, DVec3(out[0], out[1], out[2]), 0);
    DVec3 checked;
    std::vector<std::uint32_t> counts;
    if (!read(checked) || !read(counts)) return false;
    std::ranges::copy(counts, out.begin());
    return true;
}

bool JsonField::read(Aabb& out) const {
    Aabb box;
    const bool has_min = (*this)["min"].help("The box's least corner.", "m").required().read(box.min);
    const bool has_max = (*this)["max"].help("Its greatest corner.", "m").required().read(box.max);
    if (!has_min || !has_max) return false;
    if (box.empty()) {
        refuse(invalid("\"min\" must not be above \"max\" on any axis"));
        return false;
    }
    out = box;
    return true;
}

bool JsonField::read_positive(float& out) const {
    note(Asked::number, out, std::numeric_limits<float>::min());
    float value = 0;
    if (!read(value)) return false;
    if (value > 0) out = value;
    if (value <= 0) expected("a number above zero");
    return value > 0;
}

bool JsonField::read_not_negative(float& out) const {
    note(Asked::number, out, 0);
    float value = 0;
    if (!read(value)) return false;
    if (value >= 0) out = value;
    if (value < 0) expected("a number, zero or above");
    return value >= 0;
}

bool JsonField::read_between(float& out, double low, double high) const {
    note(Asked::number, out, low, high);
    return read_in_range(*this, out, low, high);
}
bool JsonField::read_between(double& out, double low, double high) const {
    note(Asked::number, out, low, high);
    return read_in_range(*this, out, low, high);
}
bool JsonField::read_between(std::uint32_t& out, double low, double high) const {
    note(Asked::whole, out, low, high);
    return read_in_range(*this, out, low, high);
}

bool JsonField::read_direction(Vec3& out) const {
    note(Asked::number, out);
    DVec3 direction;
    if (!read(direction)) return false;
    direction = normalize_or(direction, DVec3(0));
    if (direction == DVec3(0)) {
        expected("a direction that is not zero");
        return false;
    }
    out = Vec3(direction);
    return true;
}

bool JsonField::read_rotation(Quat& out) const {
    Vec3 angles{0};
    if (!read(angles)) return false;
    for (int axis = 0; axis < 3; ++axis) angles[axis] = radians(std::fmod(angles[axis], 360.0F));
    out = from_euler(angles);
    return true;
}

bool JsonField::read_scale(Vec3& out) const {
    if (!is_number()) note(Asked::number, out);
    Vec3 scale;
    if (is_number() ? !read(scale.x) : !read(scale)) return false;
    if (is_number()) scale = Vec3(scale.x);
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        expected("a scale that is not zero");
        return false;
    }
    out = scale;
    return true;
}

std::optional<std::size_t> JsonField::choice(std::span<const std::string> names,
                                             std::optional<std::size_t> usual) const {
    if (AskedValue* asked = note(Asked::text, usual && *usual < names.size() ? names[*usual] : std::string_view())) {
        asked->choices.assign(names.begin(), names.end());
    }
    std::string name;
    if (!read(name)) return std::nullopt;
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    refuse(unknown_name("name", name, names));
    return std::nullopt;
}

void JsonField::refuse(Error error) const {
    if (!reading_->error) reading_->error = at(path_, std::move(error));
}

void JsonField::expected(std::string_view what) const {
    constexpr std::size_t longest = 60;
    if (reading_->error) return;
    const std::string found = value_ != nullptr ? compact_json(*value_) : is_written_ ? "null" : "nothing";
    refuse(invalid("expected ", what, ", not ", found.substr(0, longest), found.size() > longest ? "..." : ""));
}

void JsonField::missing(std::string_view what) const {
    if (reading_->error) return;
    refuse(invalid("it needs ", what));
    reading_->error_is_missing_key = true;
}

bool JsonField::has_failed() const {
    return reading_->error.has_value();
}

void JsonField::ignore_other_keys() const {
    if (is_object()) reading_->visit(value_, path_).takes_any_key = true;
}

JsonReader::JsonReader(const Json& document, JsonNotes* notes) : reading_(std::make_unique<JsonReading>()) {
    reading_->document = &document;
    reading_->notes = notes;
}

JsonReader::~JsonReader() = default;

JsonField JsonReader::root() const {
    JsonField field(reading_.get(), reading_->document, "", true);
    field.required();
    return field;
}

Status JsonReader::status() const {
    return reading_->error ? Status(*reading_->error) : Status();
}

Status JsonReader::finish() const {
    if (reading_->error && !reading_->error_is_missing_key) return *reading_->error;
    for (const JsonReading::Object& object : reading_->objects) {
        if (object.takes_any_key) continue;
        for (const auto& member : object.json->items()) {
            const std::string& key = member.key();
            if (std::ranges::find(object.known, key) != object.known.end()) continue;
            return at(object.path, unknown_name("key", key, object.known));
        }
    }
    return status();
}

}  // namespace sunder
