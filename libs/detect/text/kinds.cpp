#include "detect/text/kinds.hpp"

#include "chaoscrypt/error.hpp"
#include "detect/text_kinds.hpp"

namespace chaoscrypt::detect {

LabelledPattern patternOfKind(const std::string& name) {
  std::string names;
  for (const TextKind& kind : kTextKinds) {
    if (kind.name == name) return {TextPattern(kind.expression), kind.label};
    names += std::string(names.empty() ? "" : ", ") + kind.name;
  }
  throw Error(ErrorCode::BadArgument,
              "there is no kind of text '" + name + "'. The kinds are " + names + ".");
}

}  // namespace chaoscrypt::detect
