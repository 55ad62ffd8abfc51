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

  std::string text(const char* name) const { return texts.count(name) > 0 ? texts.at(name) : ""; }
  bool has(const char* name) const { return switches.count(name) > 0; }
};

Result encryptForScript(const Call& call, Form form);
Result decryptForScript(const Call& call);
Result exportForScript(const Call& call);
Result openForScript(const Call& call);
Result setOptionsForScript(const Call& call);
Result selectFacesForScript(const Call& call);
Result getModelForScript(const Call& call);
Result makeKeyForScript(const Call& call);

}  // namespace chaoscrypt::plugin
