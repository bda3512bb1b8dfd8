#pragma once

#include "scene/kind.h"

namespace sunder {

SceneKind destructible_kind();

}  // namespace sunder
