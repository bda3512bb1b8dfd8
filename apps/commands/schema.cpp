#include "command.h"
#include "console.h"
#include "io/text_lines.h"
#include "scene/reference/outline.h"

namespace sunder {
namespace {

class SchemaCommand final : public Command {
    void declare(Options& options) override {
        options.flag("--markdown", markdown_, "Print the keys as a page to read");
    }

    Status run() override {
        const SceneOutline outline = outline_scenes();
        const std::string document = markdown_ ? scene_keys_page(outline) : scene_schema(outline);
        for (std::string_view rest = document; !rest.empty();) print_result(take_until(rest, '\n'));
        return {};
    }

    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> make_schema_command() {
    return std::make_unique<SchemaCommand>();
}

}  // namespace sunder
