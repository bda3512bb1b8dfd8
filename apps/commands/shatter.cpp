#include "cutting_command.h"

namespace sunder {

std::unique_ptr<Command> make_shatter_command() {
    return std::make_unique<CuttingCommand>();
}

}  // namespace sunder
