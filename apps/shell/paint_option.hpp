// The option that chooses the veiled form's paint.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

inline constexpr Option kVeilStyleOption{"veil-style", "frosted|tinted|smooth|solid|noise",
                                         "The paint. frosted, the default, gives each face a soft oval, and "
                                         "other boxes the blur of smooth. Only tinted "
                                         "tells anything of what it hides: each face's rough colour."};

inline PaintStyle veilStyleFrom(const Arguments& arguments) {
  return paintStyleNamed(arguments.text(kVeilStyleOption.name)).value_or(PaintStyle::Frosted);
}

}  // namespace chaoscrypt::apps
