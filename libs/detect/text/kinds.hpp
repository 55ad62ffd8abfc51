// The pattern for each of kTextKinds.
#pragma once

#include "detect/text/pattern.hpp"

namespace chaoscrypt::detect {

struct LabelledPattern {
  TextPattern pattern;
  std::string label;
};

/// Throws BadArgument for a name that is not in kTextKinds.
LabelledPattern patternOfKind(const std::string& name);

}  // namespace chaoscrypt::detect
