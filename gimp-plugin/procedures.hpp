// All that a shell needs: what to register, and how to run it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/script.hpp"

namespace chaoscrypt::plugin {

inline constexpr const char* kAuthors = "The chaoscrypt authors";
inline constexpr const char* kYear = "2026";

/// An argument is a text, a switch or a number. A result is one of the fields of Result.
enum class Type { Text, Switch, Number, Count, Image };

struct Argument {
  Type type;
  const char* name;
  const char* help;
};

struct Procedure {
  const char* name;
  const char* menuLabel;  ///< Null for one that only scripts call.
  const char* summary;
  const char* help;
  bool takesImage;  ///< And a drawable. They come after the run mode, and before the arguments.
  std::vector<Argument> arguments;
  std::optional<Argument> result;
  Result (*forScript)(const Call&);
  Result (*withDialog)(const Call&);  ///< Null if it has none.
};

/// The texts are translated.
std::vector<Procedure> procedures();
/// GIMP asks only for those that were registered.
Procedure procedureNamed(const std::string& name);
std::string menuPath();

struct Outcome {
  GimpPDBStatusType status = GIMP_PDB_SUCCESS;
  Result result;
  std::string error;
};

/// Comes first in main().
void prepareProcess(const char* executable);

Outcome run(const Procedure& procedure, Call call);

}  // namespace chaoscrypt::plugin
