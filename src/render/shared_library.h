// Loading a graphics driver at run time.
#pragma once

#include <string>
#include <vector>

namespace sunder {

/// Null if it cannot be loaded.
void* open_library(const std::string& path);
void* find_symbol(void* library, const char* name);
void close_library(void* library);

/// Where the operating system may keep its own copy of a library. A bare name would find the copy in the program's
/// environment first, whose driver knows no graphics card.
std::vector<std::string> system_library_paths(const std::string& name);

/// Gives an environment variable a value while it lives, unless the user has given it one.
class DefaultVariable {
public:
    DefaultVariable(const char* name, const std::string& value);
    DefaultVariable(const DefaultVariable&) = delete;
    DefaultVariable& operator=(const DefaultVariable&) = delete;
    ~DefaultVariable();

private:
    const char* name_;  ///< Null if the user's value stands.
};

}  // namespace sunder
