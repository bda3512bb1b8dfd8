#pragma once

#include "io/import.h"
#include "io/json_reader.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sunder::gltf {

using Bytes = std::span<const std::byte>;

/// A glTF file's JSON and its bytes. A buffer is read, and a view decompressed, when it is first needed.
class Document {
public:
    /// Splits a GLB file into its chunks. Refuses another version, or a required extension that is unknown.
    static Result<std::unique_ptr<Document>> open(Import& import, std::string contents);

    Import& import() const { return import_; }
    const Json& json() const { return json_; }

    /// `index` is the place in the JSON that names the view.
    Result<Bytes> view(const JsonField& root, const JsonField& index);

    /// A data URI's own bytes, or a file's.
    Result<std::vector<std::byte>> read_uri(const std::string& uri) const;

private:
    Document(Import& import, std::string contents) : import_(import), contents_(std::move(contents)) {}

    Result<Bytes> buffer(const JsonField& entry);
    Result<Bytes> range(const JsonField& root, const JsonField& keys);

    Import& import_;
    std::string contents_;
    Bytes binary_chunk_;
    Json json_;
    std::map<const Json*, std::vector<std::byte>> loaded_;  ///< By the buffer or view.
};

/// The item of `list` that `index` names. It is empty if `index` is, and an error if there is no such item.
JsonField follow(const JsonField& index, const JsonField& list);

template <class T>
T value_or(const JsonField& field, T value) {
    if (field) field.read(value);
    return value;
}

/// Empty if it has none.
std::string name_of(const JsonField& object);

/// Whether a material's extension of this name is passed on to the output.
bool is_carried(std::string_view extension);

}  // namespace sunder::gltf
