// The calls of the page's worker, as page/engine.d.ts describes them.
#pragma once

#include "values.hpp"

namespace chaoscrypt::web {

val examine(const val& file);
val useKeys(const val& keys);
val open(const val& file, const val& sidecar, const val& options);

val load(const val& file, const val& decoded);
val snap(const val& boxes, const val& width, const val& height, const val& grid);
val hide(const val& file, const val& options, const val& decoded);

}  // namespace chaoscrypt::web
