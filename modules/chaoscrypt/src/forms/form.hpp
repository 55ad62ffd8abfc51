// What a form gives the table in api/forms.cpp.
#pragma once

#include <optional>

#include "chaoscrypt/cipher.hpp"
#include "chaoscrypt/reading.hpp"

namespace chaoscrypt {

/// The calls after `explain` are given only an image that the form has recognised.
struct FormCalls {
  /// Whether the outer layer has this form's magic number. It may still be damaged.
  bool (*recognises)(ConstImageView image);
  /// The layers that its footer counts, or 0. Every image is asked this, so it looks only where CornerSketch
  /// does.
  int (*layers)(ConstImageView image);
  /// All of an image but its footer, where `layers` has found one.
  Reading::Part (*picture)(ConstImageView image);
  bool (*showsInSketch)(ConstImageView sketch);
  /// What has happened to an image that no form recognises, if traces of this one remain.
  std::optional<Error> (*explain)(ConstImageView image);

  /// Whether its footer fits it, or is one that this build cannot judge.
  bool (*hasFooter)(ConstImageView cipher);
  Inspection (*inspect)(ConstImageView cipher);
  DecryptReport (*decrypt)(const Opener&, ConstImageView cipher, const ImageAllocator&,
                           const DecryptOptions&);
  void (*encrypt)(const Sealer&, ConstImageView source, int innerLayers, const ImageAllocator&,
                  const EncryptOptions&);
};

extern const FormCalls kExactCalls;
extern const FormCalls kRobustCalls;

}  // namespace chaoscrypt
