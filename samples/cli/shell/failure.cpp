#include "shell/failure.hpp"

#include <cerrno>
#include <system_error>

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
const char* optionFor(const Error& error) {
  const std::string_view message = error.what();
  if (error.code() == ErrorCode::ChaosRefused) return " Add --allow-chaos.";
  if (message.find("Salvage") != std::string_view::npos) return " Add --salvage.";
  if (error.code() == ErrorCode::LimitExceeded && message.find("scrypt") != std::string_view::npos)
    return " Raise it with --max-passphrase-cost.";
  return "";
}

std::string named(const std::string& name, const std::string& message) {
  return name.empty() ? message : name + ": " + message;
}

}  // namespace

Failure::Failure(const std::string& name, const Error& error)
    : Failure(statusOf(error.code()), named(name, error.what()) + optionFor(error)) {}

Failure systemFailure(const std::string& name, const char* action) {
  const std::string cause = std::generic_category().message(errno);
  return {Status::InputOutput, name + ": cannot be " + action + ": " + cause + "."};
}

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
