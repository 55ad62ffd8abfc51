// The options for what a veiled picture shows, which encrypt and revise share.
#pragma once

#include "job/picture/hide.hpp"
#include "shell/arguments.hpp"
#include "shell/failure.hpp"
#include "shell/paint_option.hpp"

namespace chaoscrypt::apps::cli {

inline constexpr Option kMaxSideOption{"max-side", "N",
                                       "Scale down until no side is longer: a robust picture, so that a site "
                                       "does not resize it, and of a veiled one "
                                       "only what shows."};

inline Options veilOptions() {
  return {
      kVeilStyleOption,
      {"veil-quality", "N", "The JPEG quality of what shows, from 1 to 100. The default is 80."},
      {"sidecar", nullptr,
       "Write a veiled picture's sealed original to OUTPUT.veil, so that the picture can go through any "
       "site."},
      {"keep-public", "LIST",
       "Let this metadata of a veiled picture show, with commas between: credit, caption, headline, date, "
       "keywords, rights, alt-text, panorama or resolution.",
       0, kRepeatable}};
}

/// Changes only what the arguments name.
inline void readVeilOptions(const Arguments& arguments, job::HideOptions& options) {
  if (arguments.has(kVeilStyleOption.name)) options.paint = veilStyleFrom(arguments);
  options.sidecar = options.sidecar || arguments.has("sidecar");
  arguments.read("veil-quality", options.quality, 1, 100);
  if (arguments.has("keep-public")) options.publicFields.clear();
  for (const std::string& list : arguments.texts("keep-public"))
    options.publicFields.merge(about("--keep-public", [&] { return credits::publicFieldsNamed(list); }));
}

}  // namespace chaoscrypt::apps::cli
