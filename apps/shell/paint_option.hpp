// The option that chooses the veiled form's paint.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

inline constexpr Option kVeilStyleOption{
    "veil-style", "smooth|solid|noise",
    "The paint, which never depends on what it hides. smooth, the default, looks like a blur."};

inline PaintStyle veilStyleFrom(const Arguments& arguments) {
  const std::string name = arguments.text(kVeilStyleOption.name);
  if (name == "solid") return PaintStyle::Solid;
  return name == "noise" ? PaintStyle::Noise : PaintStyle::Smooth;
}

}  // namespace chaoscrypt::apps
