// The calls of the page's worker, as page/engine.d.ts describes them.
#pragma once

#include "values.hpp"

namespace chaoscrypt::web {

val examine(const val& file);
val useKeys(const val& keys);
val open(const val& file, const val& sidecar, const val& options);

val load(const val& file, const val& name, const val& decoded);
val describe();
val render(const val& options);
val useSealingKeys(const val& keys);
val hide(const val& options);

val findFaces(const val& model);
val useBoxFile(const val& file, const val& name);
val boxesInFile(const val& nameIsShared);
val boxFileText(const val& pictures);

}  // namespace chaoscrypt::web
