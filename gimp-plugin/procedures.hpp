#pragma once

#include <string>
#include <vector>

#include "editor/layers.hpp"

/// All that a shell needs: what to register, and how to run it.
namespace chaoscrypt::plugin {

inline constexpr const char* kAuthors = "The chaoscrypt authors";
inline constexpr const char* kYear = "2026";

enum class Action { Encrypt, EncryptRobust, Decrypt };

struct Procedure {
  Action action;
  const char* name;
  const char* menuLabel;  ///< Null for one that only scripts call.
  const char* summary;
  const char* help;
};

struct Argument {
  const char* name;
  const char* label;
  const char* help;
};

/// The texts are translated.
std::vector<Procedure> procedures();
const char* menuName();
Argument passphraseFileArgument();
Argument inPlaceArgument();
Argument resultValue();

struct Call {
  std::string procedure;
  GimpRunMode mode = GIMP_RUN_NONINTERACTIVE;
  Target target;
  std::string passphraseFile;
  bool inPlace = false;
};

struct Outcome {
  GimpPDBStatusType status = GIMP_PDB_SUCCESS;
  api::Document image = api::kNoDocument;
  std::string error;
};

/// Comes first in main().
void prepareProcess(const char* executable);

Outcome run(const Call& call);

}  // namespace chaoscrypt::plugin
