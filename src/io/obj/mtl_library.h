#pragma once

#include "io/import.h"
#include "sunder/mesh/render_material.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace sunder {

/// The materials of an OBJ file's MTL files.
class MtlLibrary {
public:
    explicit MtlLibrary(Import& import) : import_(import) {}

    /// What follows `mtllib`: the names of files, which may have spaces in them too. One that is missing is a warning.
    void add_files(const std::string& names);

    /// Plain, if no file has it.
    RenderMaterial material(const std::string& name) const;
    const std::string& last_name() const { return last_name_; }

private:
    struct Entry {
        std::string statements;
        std::filesystem::path folder;
    };

    Status add_file(const std::string& name);

    Import& import_;
    std::map<std::string, Entry> entries_;
    std::set<std::string> seen_;
    std::string last_name_;
};

}  // namespace sunder
