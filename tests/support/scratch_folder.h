#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <string_view>

namespace sunder::test {

/// A new, empty folder, which is deleted with all that is in it.
class ScratchFolder {
public:
    ScratchFolder() : root_(testing::TempDir() + "sunder-" + std::to_string(std::random_device()())) {
        std::filesystem::create_directories(root_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    std::string path(const std::string& name = "") const { return root_ + "/" + name; }

    /// Makes the folders that it needs, and returns the path.
    std::string write(const std::string& name, std::string_view contents) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary) << contents;
        return path(name);
    }

    /// Empty if there is no such file.
    std::string read(const std::string& name) const {
        std::ifstream file(path(name), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    std::set<std::string> names() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(root_)) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }

private:
    std::string root_;
};

}  // namespace sunder::test
