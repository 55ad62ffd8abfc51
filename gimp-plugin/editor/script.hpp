// The procedures without a dialog.
#pragma once

#include <map>
#include <set>
#include <string>

#include "editor/actions.hpp"

namespace chaoscrypt::plugin {

struct Call {
  GimpRunMode mode = GIMP_RUN_NONINTERACTIVE;
  Target target;
  std::map<std::string, std::string> texts;
  std::set<std::string> switches;  ///< Those that are on.
  std::map<std::string, double> numbers{};

  std::string text(const char* name) const { return texts.count(name) > 0 ? texts.at(name) : ""; }
  bool has(const char* name) const { return switches.count(name) > 0; }
  /// A negative one stands for the default.
  std::optional<double> number(const char* name) const {
    return numbers.count(name) == 0 || numbers.at(name) < 0 ? std::nullopt : std::optional(numbers.at(name));
  }
};

Result encryptForScript(const Call& call, Form form);
Result decryptForScript(const Call& call);
Result exportForScript(const Call& call);
Result openForScript(const Call& call);
Result setOptionsForScript(const Call& call);
Result selectFacesForScript(const Call& call);
Result selectForScript(const Call& call);
Result getModelForScript(const Call& call);
Result makeKeyForScript(const Call& call);

}  // namespace chaoscrypt::plugin
