// A page of Godot's class reference, in its XML.
#pragma once

#include "engine/classes.h"

namespace sunder::godot {

class HelpPage {
public:
    HelpPage(std::string_view name, std::string_view base, std::string_view brief, std::string_view details);

    void add_method(const Method& method, std::string_view help);
    void add_property(std::string_view name, const TypeInfo& type, std::string_view help);
    void add_signal(std::string_view name, std::string_view help);
    void add_constant(std::string_view name, int value, std::string_view enum_name, std::string_view help);
    std::string xml() const;

private:
    std::string head_;
    std::string methods_;
    std::string properties_;
    std::string signals_;
    std::string constants_;
};

}  // namespace sunder::godot
