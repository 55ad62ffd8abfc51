#include "shell/failure.hpp"

#include "shell/command.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps {
namespace {

Status statusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::WrongKey:
      return Status::WrongKey;
    case ErrorCode::Damaged:
      return Status::Damaged;
    case ErrorCode::NotEncrypted:
      return Status::NotEncrypted;
    case ErrorCode::BadArgument:
    case ErrorCode::ChaosRefused:
      return Status::Usage;
    default:
      return Status::InputOutput;
  }
}

/// Every program has these under the same names.
const char* wordingOf(Remedy remedy) {
  if (remedy == Remedy::Replace) return " Or add --force to replace it.";
  if (remedy == Remedy::RaisePassphraseCost) return " Raise it with --max-passphrase-cost.";
  if (remedy == Remedy::AllowWeakPassphrase)
    return " `chaoscrypt keygen --passphrase` makes a strong one, and --allow-weak-passphrase accepts the "
           "risk.";
  return program().wording(remedy);
}

std::string named(const std::string& name, const std::string& message) {
  return name.empty() ? message : name + ": " + message;
}

}  // namespace

Failure::Failure(const std::string& name, const Error& error)
    : Failure(statusOf(error.code()),
              named(dynamic_cast<const FileError*>(&error) != nullptr ? "" : name, error.what()) +
                  wordingOf(error.remedy())) {}

Status reporting(const std::string& name, const std::function<Status()>& work) {
  try {
    return about(name, work);
  } catch (const Failure& failure) {
    say(failure.what());
    return failure.status();
  } catch (const std::bad_alloc&) {
    say(named(name, "there is not enough memory.") + program().wording(Remedy::UseLessMemory));
  } catch (const std::exception& error) {
    say(named(name, error.what()));
  }
  return Status::InputOutput;
}

Status combined(Status first, Status second) {
  if (first == Status::Done || first == second) return second;
  return second == Status::Done ? first : Status::InputOutput;
}

}  // namespace chaoscrypt::apps
