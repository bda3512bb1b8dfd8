#include "engine/help.h"

namespace sunder::godot {
namespace {

std::string escaped(std::string_view text) {
    return Var(text).call("xml_escape", true).as<std::string>();
}

std::string attribute(const std::string& name, std::string_view value) {
    return ' ' + name + "=\"" + escaped(value) + '"';
}

std::string element(const std::string& name, const std::string& attributes, const std::string& content) {
    return '<' + name + attributes + '>' + content + "</" + name + '>';
}

std::string type_attribute(const TypeInfo& info) {
    if (!info.class_name.empty()) {
        return attribute("type",
                         std::string(info.class_name) + (info.type == GDEXTENSION_VARIANT_TYPE_ARRAY ? "[]" : ""));
    }
    RawString name("");
    api.variant_get_type_name(info.type, name.get());
    return attribute("type", Var::from(GDEXTENSION_VARIANT_TYPE_STRING, name.get()).as<std::string>());
}

std::string parameter(std::size_t index, const Argument& argument) {
    std::string made = "<param" + attribute("index", std::to_string(index)) + attribute("name", argument.name) +
                       type_attribute(argument.type);
    if (argument.fallback) {
        const auto value = argument.fallback->as<std::string>();
        const Type type = argument.type.type;
        made += attribute("default", type == GDEXTENSION_VARIANT_TYPE_OBJECT    ? "null"
                                     : type == GDEXTENSION_VARIANT_TYPE_STRING  ? '"' + value + '"'
                                     : type == GDEXTENSION_VARIANT_TYPE_VECTOR3 ? "Vector3" + value
                                                                                : value);
    }
    return made + "/>";
}

}  // namespace

HelpPage::HelpPage(std::string_view name, std::string_view base, std::string_view brief, std::string_view details)
    : head_("<class" + attribute("name", name) + attribute("inherits", base) + '>' +
            element("brief_description", "", escaped(brief)) + element("description", "", escaped(details))) {}

void HelpPage::add_method(const Method& method, std::string_view help) {
    std::string content = "<return" + (method.result ? type_attribute(*method.result) : " type=\"void\"") + "/>";
    for (std::size_t i = 0; i < method.arguments.size(); ++i) content += parameter(i, method.arguments[i]);
    methods_ += element("method", attribute("name", method.name), content + element("description", "", escaped(help)));
}

void HelpPage::add_property(std::string_view name, const TypeInfo& type, std::string_view help) {
    const std::string called(name);
    const std::string accessors = attribute("setter", "set_" + called) + attribute("getter", "get_" + called);
    properties_ += element("member", attribute("name", name) + type_attribute(type) + accessors, escaped(help));
}

void HelpPage::add_signal(std::string_view name, std::string_view help) {
    const std::string event = R"(<param index="0" name="event" type="SunderEvent"/>)";
    signals_ += element("signal", attribute("name", name), event + element("description", "", escaped(help)));
}

void HelpPage::add_constant(std::string_view name, int value, std::string_view enum_name, std::string_view help) {
    const std::string attributes =
        attribute("name", name) + attribute("value", std::to_string(value)) + attribute("enum", enum_name);
    constants_ += element("constant", attributes, escaped(help));
}

std::string HelpPage::xml() const {
    return R"(<?xml version="1.0" encoding="UTF-8" ?>)" + head_ + element("methods", "", methods_) +
           element("members", "", properties_) + element("signals", "", signals_) +
           element("constants", "", constants_) + "</class>";
}

}  // namespace sunder::godot
