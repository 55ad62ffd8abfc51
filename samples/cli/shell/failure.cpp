#include "shell/failure.hpp"

#include "shell/console.hpp"

namespace chaoscrypt::cli {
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

/// The engine names a way out in words; this is the option for it.
const char* optionFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::None:
      break;
    case Remedy::Salvage:
      return " Add --salvage.";
    case Remedy::AllowChaos:
      return " Add --allow-chaos.";
    case Remedy::RaisePassphraseCost:
      return " Raise it with --max-passphrase-cost.";
    case Remedy::RaisePixelLimit:
      return " If the picture is that large, raise the limit with --max-pixels.";
    case Remedy::ScaleBeforeSending:
      return " --max-side does that.";
  }
  return "";
}

std::string named(const std::string& name, const std::string& message) {
  return name.empty() ? message : name + ": " + message;
}

}  // namespace

Failure::Failure(const std::string& name, const Error& error)
    : Failure(statusOf(error.code()),
              named(dynamic_cast<const FileError*>(&error) != nullptr ? "" : name, error.what()) +
                  optionFor(error.remedy())) {}

Status reporting(const std::string& name, const std::function<Status()>& work) {
  try {
    return about(name, work);
  } catch (const Failure& failure) {
    say(failure.what());
    return failure.status();
  } catch (const std::bad_alloc&) {
    say(named(name, "there is not enough memory. For many files, fewer --jobs take less."));
  } catch (const std::exception& error) {
    say(named(name, error.what()));
  }
  return Status::InputOutput;
}

Status combined(Status first, Status second) {
  if (first == Status::Done || first == second) return second;
  return second == Status::Done ? first : Status::InputOutput;
}

}  // namespace chaoscrypt::cli
