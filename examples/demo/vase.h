#pragma once

#include "sunder/io/model.h"

/// A hollow porcelain vase, painted in blue, 0.6 m tall and standing on the origin.
sunder::Model make_vase();
